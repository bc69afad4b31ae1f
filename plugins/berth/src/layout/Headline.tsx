import type { ReactNode } from 'react';
import { FlexRow } from './FlexRow';

/** A page's first row: its answer on the left, and its buttons on the right or, on a narrow screen, below. */
export function Headline(props: { children: ReactNode }) {
  return (
    <FlexRow
      justifyContent="space-between"
      alignItems="stretch"
      gridGap={16}
      mb={2}
      {...props}
    />
  );
}
