import { createContext } from 'react';

/** What the drawer shows. */
export interface Selection {
  cluster: string;
  uid: string;
  /** Opens on this log. */
  log?: { container: string; previous: boolean };
}

/** Opens the drawer. */
export const SelectContext = createContext<(selection: Selection) => void>(
  () => {},
);
