import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Typography from '@material-ui/core/Typography';
import type { WorkloadsSearch } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import type { ClusterView } from '../diagnosis/ClusterView';
import type { SignIn, UserTokens } from '../stream/useUserTokens';
import { Panel } from '../../layout/Panel';

export function ClusterLines({
  searched,
  views,
  tokens,
  live,
}: {
  searched: WorkloadsSearch;
  views: ClusterView[];
  tokens: UserTokens;
  live: boolean;
}) {
  return (
    <Panel title="Health" aside={live ? 'Live' : 'Reconnecting…'}>
      <Box
        display="grid"
        gridTemplateColumns="fit-content(30%) minmax(0, 1fr)"
        gridGap="8px 24px"
        alignItems="baseline"
      >
        {[...new Set(searched.clusters)].map(name => {
          const view = views.find(({ cluster }) => cluster.name === name);
          const title = view?.title ?? name;
          return [
            <Typography key={`${name} title`}>{title}</Typography>,
            <div key={`${name} state`} role="status" aria-label={title}>
              <Line view={view} signIn={tokens.signInFor(name)} />
            </div>,
          ];
        })}
      </Box>
    </Panel>
  );
}

function Line({ view, signIn }: { view?: ClusterView; signIn?: SignIn }) {
  if (signIn && !view?.inventory.size) return <SignInLine {...signIn} />;
  if (!view) return <Health level="waiting" text="Waiting for an answer" />;
  return (
    <>
      <Health {...view.health} />
      {[...new Set(view.errors.map(({ message }) => message))].map(message => (
        <Typography key={message} variant="body2" color="textSecondary">
          {message}
        </Typography>
      ))}
    </>
  );
}

function SignInLine({ title, checking, failure, start }: SignIn) {
  if (checking)
    return <Health level="waiting" text={`Signing in with ${title}`} />;
  if (!start)
    return (
      <Health
        level="warning"
        text="Health unknown"
        detail={`This cluster needs a token from "${title}", and the portal has no such sign-in. Ask an administrator to check its oidcTokenProvider.`}
      />
    );
  return (
    <Box display="flex" alignItems="baseline" gridGap={16}>
      <div>
        <Health level="warning" text="Needs your sign-in" detail={failure} />
      </div>
      <Button size="small" variant="outlined" color="primary" onClick={start}>
        Sign in with {title}
      </Button>
    </Box>
  );
}
