import { useState, type ReactElement } from 'react';
import Button from '@material-ui/core/Button';

const STEP = 50;

/** Draws a long run of fields 50 at a time, and beyond that those that `isUrgent` picks. */
export function FirstOf<Item>({
  items,
  isUrgent,
  children: draw,
}: {
  items: Item[];
  isUrgent(item: Item, index: number): boolean;
  children(item: Item, index: number): ReactElement;
}) {
  const [limit, setLimit] = useState(STEP);
  // One that was urgent stays, so that it does not go while it is being corrected.
  const [kept] = useState(() => new Set<number>());
  const drawn = items.flatMap((item, index) => {
    if (index >= limit && kept.size < STEP && isUrgent(item, index))
      kept.add(index);
    return index < limit || kept.has(index) ? draw(item, index) : [];
  });
  return (
    <>
      {drawn}
      {drawn.length < items.length && (
        <div>
          <Button size="small" onClick={() => setLimit(limit + STEP)}>
            Show more ({items.length - drawn.length} left)
          </Button>
        </div>
      )}
    </>
  );
}
