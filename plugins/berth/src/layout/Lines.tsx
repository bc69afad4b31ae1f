import type { ReactNode } from 'react';
import Typography from '@material-ui/core/Typography';
import { Subheading } from './Prose';

interface LinesProps {
  title?: string;
  /** Its name for screen readers. */
  label?: string;
  lines: ReactNode[];
}

export function Lines({ title, label, lines }: LinesProps) {
  return (
    <>
      {title && <Subheading>{title}</Subheading>}
      {lines.length > 0 && (
        <Typography
          component="ul"
          aria-label={label}
          variant="body2"
          style={{ margin: '4px 0', paddingLeft: 20 }}
        >
          {lines.map((line, index) => (
            <li key={index}>{line}</li>
          ))}
        </Typography>
      )}
    </>
  );
}

/** Without bullets, for a table's cell or a field's value. */
export function onePerLine(values: ReactNode[] = []): ReactNode {
  return values.map((value, index) => <div key={index}>{value}</div>);
}
