import { useMemo } from 'react';
import { alpha, makeStyles } from '@material-ui/core/styles';
import { structuredPatch } from 'diff';
import { Prose } from '../layout/Prose';
import { writeYaml } from './yaml/writeYaml';

/** The cost of a diff grows with the square of this. Past it, all of both texts is shown. */
const MAX_CHANGED_LINES = 2_000;

const useStyles = makeStyles(theme => ({
  diff: {
    margin: 0,
    maxHeight: '60vh',
    overflow: 'auto',
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    background: theme.palette.background.default,
    color: theme.palette.text.primary,
    font: '12px/18px monospace',
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
    '& > *': {
      display: 'block',
      padding: theme.spacing(0, 1),
      textDecoration: 'none',
    },
    '& > ins': { background: alpha(theme.palette.success.main, 0.2) },
    '& > del': { background: alpha(theme.palette.error.main, 0.2) },
  },
}));

/** What changes from `before` to `after`. Each is text, an object, which is shown as YAML, or absent. */
export function DiffView({
  label,
  before,
  after,
  whole = false,
}: {
  /** Its name for screen readers. */
  label: string;
  before?: string | object;
  after?: string | object;
  /** Shows every unchanged line too, so that no change stands without the keys above it. */
  whole?: boolean;
}) {
  const classes = useStyles();
  const lines = useMemo(
    () => changedLines(textOf(before), textOf(after), whole ? Infinity : 4),
    [before, after, whole],
  );
  if (lines.length === 0) return <Prose>No changes.</Prose>;
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, also by keyboard.
    <pre className={classes.diff} role="group" aria-label={label} tabIndex={0}>
      {lines.map((line, index) => {
        const Line = ({ '+': 'ins', '-': 'del' } as const)[line[0]] ?? 'span';
        return <Line key={index}>{`${line[0]} ${line.slice(1)}`}</Line>;
      })}
    </pre>
  );
}

function textOf(value: string | object = ''): string {
  return typeof value === 'string'
    ? value
    : writeYaml(value, { sortKeys: true });
}

function changedLines(
  before: string,
  after: string,
  context: number,
): string[] {
  const patch = structuredPatch('', '', before, after, '', '', {
    context,
    maxEditLength: MAX_CHANGED_LINES,
  });
  const all = (text: string, sign: string) =>
    text
      ? text
          .trimEnd()
          .split('\n')
          .map(line => sign + line)
      : [];
  if (!patch) return [...all(before, '-'), ...all(after, '+')];
  return patch.hunks.flatMap(({ lines }, index) => [
    ...(index > 0 ? ['⋯'] : []),
    ...lines.filter(line => !line.startsWith('\\')),
  ]);
}
