import type { FieldFinding, ProjectChange } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { Lines } from '../layout/Lines';
import { Notice } from '../layout/Notice';

const TOPICS: Record<ProjectChange['topic'], string> = {
  deletion: 'Deleted',
  access: 'Access',
  quota: 'Quota',
  namespaces: 'Namespaces',
  capabilities: 'Capabilities',
  keys: 'Repository keys',
  other: 'Other',
};

/** What a request does, in sentences by topic. */
export function Meaning({ changes }: { changes: ProjectChange[] }) {
  return [...Map.groupBy(changes, ({ topic }) => topic)].map(
    ([topic, members]) => (
      <Box key={topic} mb={1}>
        <Lines title={TOPICS[topic]} lines={members.map(({ text }) => text)} />
      </Box>
    ),
  );
}

/** What is allowed in a request, and probably not meant. */
export function Warnings({ warnings }: { warnings: FieldFinding[] }) {
  return (
    <Notice
      severity="warning"
      title="Is this meant?"
      lines={warnings.map(({ field, message }) =>
        field ? `${placeOf(field)}: ${message}` : message,
      )}
    />
  );
}

function placeOf(field: string): string {
  if (field.startsWith('metadata.annotations.')) return 'Owner group';
  return field
    .replace(/^spec\.groups\.(.*)\.query$/, 'Group $1')
    .replace(/^spec\.(quota\.)?/, '');
}
