import LinearProgress from '@material-ui/core/LinearProgress';
import { isRefusal, type Loaded } from '../../api/useQuery';
import { Notice } from '../../layout/Notice';
import { Muted } from '../../layout/Prose';
import type { UserTokens } from '../../workloads/stream/useUserTokens';

type ClusterReply = Loaded<{ total: number; unread?: string[] }> & {
  cluster: string;
};

/** Whether every cluster has told all, so that an empty list means that there is nothing. */
export function isWhole(replies: ClusterReply[]): boolean {
  return replies.every(
    ({ value, error }) => value && !error && !value.unread?.length,
  );
}

/** What a list over several clusters lacks, and why. */
export function ClusterGaps({
  replies,
  tokens,
}: {
  replies: ClusterReply[];
  tokens: UserTokens;
}) {
  return replies.map(reply => (
    <Gap key={reply.cluster} {...reply} tokens={tokens} />
  ));
}

function Gap({
  cluster,
  value,
  error,
  reload,
  tokens,
}: ClusterReply & { tokens: UserTokens }) {
  const signIn = tokens.signInFor(cluster);
  if (signIn?.checking || !(value ?? error))
    return (
      <div>
        <Muted gutterBottom>Waiting for {cluster}</Muted>
        <LinearProgress aria-label={`Waiting for ${cluster}`} />
      </div>
    );
  if (signIn?.start && !value?.total)
    return (
      <Notice
        severity="info"
        title={`${cluster} needs your sign-in`}
        action={[`Sign in with ${signIn.title}`, signIn.start]}
      >
        {signIn.failure}
      </Notice>
    );
  if (isRefusal(error))
    return (
      <Notice
        severity="info"
        title={`You may not see ${cluster}`}
        action={['Try again', reload]}
      >
        {error!.message}
      </Notice>
    );
  if (error)
    return (
      <Notice
        severity={value ? 'warning' : 'error'}
        title={`${cluster} ${value ? 'is shown as it last was' : 'could not be read'}`}
      >
        {error.message}
      </Notice>
    );
  return (
    <Notice
      severity="warning"
      title={`Some of ${cluster} is missing`}
      lines={value?.unread ?? []}
    />
  );
}
