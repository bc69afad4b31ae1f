import { Notice } from '../layout/Notice';

const MAX_LINES = 20;

export function FindingList({
  title,
  lines,
}: {
  title: string;
  lines: string[];
}) {
  if (lines.length === 0) return null;
  return (
    <Notice severity="error" title={title}>
      {lines.slice(0, MAX_LINES).map((line, index) => (
        <div key={index} style={{ overflowWrap: 'anywhere' }}>
          {line}
        </div>
      ))}
      {lines.length > MAX_LINES && `and ${lines.length - MAX_LINES} more`}
    </Notice>
  );
}
