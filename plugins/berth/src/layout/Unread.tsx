import { Notice } from './Notice';

/** The parts of a reply that could not be read. */
export function Unread({ lines = [] }: { lines?: string[] }) {
  return (
    <Notice severity="warning" title="Some of this is missing" lines={lines} />
  );
}
