import Box from '@material-ui/core/Box';
import type { DeployablePreview } from '@berth/plugin-berth-common';
import {
  DiffView,
  Fold,
  isSame,
  textAt,
  writeYaml,
  YamlEditor,
  type Draft,
  type LivePreview,
} from '../../editor';
import { Health } from '../../layout/Health';
import { Panel } from '../../layout/Panel';
import { Muted, Subheading } from '../../layout/Prose';
import { QuotaFit } from './QuotaFit';

/** What saving would do. */
export function Preview({
  preview: { value, error, isStale },
  draft,
  stored,
}: {
  preview: LivePreview<DeployablePreview>;
  draft: Draft;
  stored?: Draft;
}) {
  return (
    <Panel title="Preview" aside={isStale && 'Checking…'} stacked>
      {stored && (
        <DiffView label="Your changes" before={stored} after={draft} />
      )}
      {error && (
        <div role="status">
          <Health
            level="broken"
            text="The cluster would not take this"
            detail={error.findings.length > 0 ? 'See the form.' : error.message}
          />
        </div>
      )}
      {!value && !error && !isStale && (
        <Muted>
          Once the form is complete and valid, this shows the objects that it
          makes and whether it fits the quota.
        </Muted>
      )}
      {value && (
        <>
          <QuotaFit lines={value.quota} />
          {value.warnings.map(warning => (
            <div key={warning}>
              <Health level="warning" text="Note" detail={warning} />
            </div>
          ))}
          <Objects {...value} />
        </>
      )}
    </Panel>
  );
}

function byName(objects: object[]): Map<string, object> {
  return new Map(
    objects.map(object => [
      `${textAt(object, ['kind'])} ${textAt(object, ['metadata', 'name'])}`,
      object,
    ]),
  );
}

function Objects({ objects, objectsBefore = [] }: DeployablePreview) {
  const [before, after] = [objectsBefore, objects].map(byName);
  const names = [...new Set([...after.keys(), ...before.keys()])].filter(
    name => !isSame(before.get(name), after.get(name)),
  );
  const fateOf = (name: string) => {
    if (!before.has(name)) return 'New';
    return after.has(name) ? 'Changes' : 'Goes';
  };
  return (
    <Box display="grid" gridGap={8} gridTemplateColumns="minmax(0, 1fr)">
      <Subheading>
        {names.length > 0 ? 'Objects' : 'No object is created or changed'}
      </Subheading>
      {names.map(name => (
        <Fold key={name} title={name} note={fateOf(name)}>
          {before.has(name) ? (
            <DiffView
              label={name}
              before={before.get(name)}
              after={after.get(name)}
            />
          ) : (
            <YamlEditor label={name} value={writeYaml(after.get(name))} />
          )}
        </Fold>
      ))}
    </Box>
  );
}
