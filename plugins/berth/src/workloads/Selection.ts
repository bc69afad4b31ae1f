import { createContext } from 'react';

/** What the drawer shows. */
export interface Selection {
  cluster: string;
  uid: string;
  /** The name of a pod in that object's namespace, which is shown in its place while it exists. */
  pod?: string;
  /** Opens on this log. */
  log?: { container: string; previous: boolean };
}

/** Opens the drawer. */
export const SelectContext = createContext<(selection: Selection) => void>(
  () => {},
);
