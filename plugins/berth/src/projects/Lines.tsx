import type { ReactNode } from 'react';

export function Lines({ lines }: { lines: ReactNode[] }) {
  return (
    <ul style={{ margin: '4px 0', paddingLeft: 20 }}>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}
