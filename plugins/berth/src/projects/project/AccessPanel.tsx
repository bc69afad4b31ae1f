import { useState } from 'react';
import type { RouteInput } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { ONCE, useQuery } from '../../api/useQuery';
import { allowedIf, GuardedButton } from '../../layout/Buttons';
import { Choice } from '../../layout/Choice';
import { Health } from '../../layout/Health';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';
import { WhenLoaded } from '../../layout/WhenLoaded';
import type { ProjectProps } from './ProjectFrame';

export function AccessPanel({
  cluster,
  project: { name, namespaces },
}: ProjectProps) {
  const [chosen, choose] = useState<string>();
  const [checks, setChecks] = useState(0);
  const namespace =
    namespaces.find(each => each === chosen) ?? namespaces.at(0);
  return (
    <Panel title="My access">
      <Box display="flex" flexWrap="wrap" gridGap={8} mt={2}>
        {namespace && (
          <Choice
            label="Namespace"
            value={namespace}
            options={namespaces.map(each => [each, each])}
            onChange={choose}
          />
        )}
        <GuardedButton
          label="Check my access"
          ability={allowedIf(namespace, 'It has no namespace yet')}
          onClick={() => setChecks(checks + 1)}
        />
      </Box>
      <div role="status">
        {checks > 0 && namespace && (
          <Answer key={checks} {...{ cluster, name, namespace }} />
        )}
      </div>
    </Panel>
  );
}

function Answer(input: RouteInput<'checkProjectAccess'>) {
  return (
    <Box mt={2}>
      <WhenLoaded loaded={useQuery('checkProjectAccess', input, ONCE)}>
        {({ identity: { user, groups = [], extra }, leftOut = [], rights }) => (
          <>
            <Prose>
              The cluster knows you as <code>{user}</code>
              {extra && ` (acting for ${Object.values(extra).join()})`}, in the
              groups <code>{groups.join(', ') || '(none)'}</code>.
            </Prose>
            {leftOut.length > 0 && (
              <Prose>
                Roles of <code>{leftOut.join(', ')}</code> do not count in the
                portal. An administrator can add a group to{' '}
                <code>selfService.impersonate.groups</code> in Berth’s chart.
              </Prose>
            )}
            {rights.map(({ title, allowed, reason }) => (
              <Box key={title} mt={1}>
                <Health
                  level={allowed ? 'ok' : 'warning'}
                  text={`${title}: ${allowed ? 'yes' : 'no'}`}
                  detail={
                    reason ||
                    (allowed ? undefined : 'No binding gives you this.')
                  }
                />
              </Box>
            ))}
          </>
        )}
      </WhenLoaded>
    </Box>
  );
}
