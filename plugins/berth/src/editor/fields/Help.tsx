import { useState } from 'react';
import { useFieldStyles } from './useFieldStyles';

const SHORT = 180;

/** A description, of which a long one shows its start. */
export function Help({ text }: { text: string }) {
  const classes = useFieldStyles();
  const [isWhole, setWhole] = useState(false);
  if (text.length <= SHORT + 40) return <>{text}</>;
  return (
    <>
      {isWhole ? text : `${text.slice(0, SHORT).replace(/\s\S*$/, '')}…`}{' '}
      <button
        type="button"
        className={classes.more}
        onClick={() => setWhole(!isWhole)}
      >
        {isWhole ? 'Less' : 'More'}
      </button>
    </>
  );
}
