import type { HealthReport } from '@berth/health';
import { firstOf } from '@berth/manifests';
import type { PrivateKeysInUse } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';

const MOST_NAMES = 50;

/** Which projects need which key, and so which key can go. */
export function PrivateKeys({ keys, problem }: PrivateKeysInUse) {
  return (
    <Panel
      title="Private keys"
      aside="They open the projects' sealed secrets"
      intro={problem && `${problem}.`}
    >
      {(keys.length > 0 || !problem) && (
        <ObjectTable
          label="Private keys"
          rows={keys}
          byPlace
          empty="There are none, so no project can have secrets."
          columns={{
            Key: ({ entry, fingerprint }) => (
              <Prose>
                {entry}
                <br />
                <code>{fingerprint}</code>
              </Prose>
            ),
            State: key => <Health {...stateOf(key)} />,
            'Needed by': ({ projects, projectCount }) =>
              firstOf(projects, MOST_NAMES, projectCount) || 'No project',
          }}
        />
      )}
    </Panel>
  );
}

function stateOf(key: PrivateKeysInUse['keys'][number]): HealthReport {
  if (key.missing) return { level: 'broken', text: 'Missing' };
  if (key.sealsNew) return { level: 'ok', text: 'Seals new secrets' };
  return { level: 'ok', text: key.projectCount > 0 ? 'In use' : 'Unused' };
}
