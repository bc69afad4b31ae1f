import { useEffect, useRef, useState } from 'react';
import TextField from '@material-ui/core/TextField';

const TYPING_MS = 200;

/** Reports its words once the typing pauses. */
export function SearchBox({
  of,
  value,
  onChange,
}: {
  /** What it searches. */
  of: string;
  value: string;
  onChange(words: string): void;
}) {
  const [typed, setTyped] = useState(value);
  const latest = useRef({ onChange, words: value });
  latest.current.onChange = onChange;

  // A value that it did not report itself comes from a link or the back button.
  useEffect(() => {
    if (value !== latest.current.words) setTyped(value);
    latest.current.words = value;
  }, [value]);

  useEffect(() => {
    const timer = setTimeout(() => {
      const words = typed.trim();
      if (words === latest.current.words) return;
      latest.current.words = words;
      latest.current.onChange(words);
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <TextField
      type="search"
      size="small"
      variant="outlined"
      placeholder="Search"
      value={typed}
      onChange={event => setTyped(event.target.value)}
      inputProps={{
        'aria-label': `Search ${of.toLowerCase()}`,
        maxLength: 200,
      }}
    />
  );
}
