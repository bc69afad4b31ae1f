import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import type { WorkloadsSearch } from '@berth/plugin-berth-common';
import { SmallButton } from '../../layout/ButtonLooks';
import { Health } from '../../layout/Health';
import { Caution } from '../../layout/Notice';
import { Muted } from '../../layout/Prose';
import type { SignIn } from '../stream/useUserTokens';
import { Panel } from '../../layout/Panel';
import type { Live } from '../useLiveObjects';
import { lineOf } from './lineOf';

export function ClusterLines({
  searched,
  live: { views, tokens, health, error },
}: {
  searched: WorkloadsSearch;
  live: Live;
}) {
  return (
    <Panel title="Health" aside={error ? 'Reconnecting…' : 'Live'}>
      {!error && (
        <Caution title="Its health could not be read" reason={health.error} />
      )}
      <Box
        display="grid"
        gridTemplateColumns="fit-content(30%) minmax(0, 1fr)"
        gridGap="8px 24px"
        alignItems="baseline"
      >
        {[...new Set(searched.clusters)].map(name => {
          const view = views.find(({ cluster }) => cluster.name === name);
          const title = view?.title ?? name;
          const signIn = tokens.signInFor(name);
          return [
            <Typography key={`${name} title`}>{title}</Typography>,
            <div key={`${name} state`} role="status" aria-label={title}>
              {signIn && !view?.inventory.size ? (
                <SignInLine {...signIn} />
              ) : (
                <Line {...lineOf(name, { health: health.value, view })} />
              )}
            </div>,
          ];
        })}
      </Box>
    </Panel>
  );
}

function Line({ headline, notes }: ReturnType<typeof lineOf>) {
  return (
    <>
      <Health {...headline} />
      {notes.map(note => (
        <Muted key={note}>{note}</Muted>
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
        text="Unknown"
        detail={`This cluster needs a token from "${title}", and the portal has no such sign-in. Ask an administrator to check its oidcTokenProvider.`}
      />
    );
  return (
    <Box display="flex" alignItems="baseline" gridGap={16}>
      <div>
        <Health level="warning" text="Needs your sign-in" detail={failure} />
      </div>
      <SmallButton color="primary" onClick={start}>
        Sign in with {title}
      </SmallButton>
    </Box>
  );
}
