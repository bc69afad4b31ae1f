import { useMemo, useState } from 'react';
import TextField from '@material-ui/core/TextField';
import type { WidgetProps } from '../model/hints';
import { describeFault, readDocuments } from '../yaml/readDocuments';
import { writeYaml } from '../yaml/writeYaml';
import { useUnreadable } from './FormContext';
import { inputProps } from './inputProps';
import { useFieldStyles } from './useFieldStyles';

/** Any value: for one that the schema says nothing of, or that does not fit it. */
export function YamlInput(props: WidgetProps) {
  const { value, onChange } = props;
  const classes = useFieldStyles();
  const [last, setLast] = useState<{
    text: string;
    value: unknown;
    fault?: string;
  }>();
  const typed = last?.value === value ? last : undefined;
  const text = useMemo(
    () => typed?.text ?? (value === undefined ? '' : written(value)),
    [typed, value],
  );
  useUnreadable(Boolean(typed?.fault));

  const type = (next: string) => {
    const read = readDocuments(next);
    if (read.fault || read.values.length > 1) {
      const fault = read.fault ?? { message: 'takes one YAML document' };
      setLast({ text: next, value, fault: describeFault(fault) });
      return;
    }
    setLast({ text: next, value: read.values[0] });
    onChange(read.values[0]);
  };
  const shared = inputProps({ ...props, error: typed?.fault ?? props.error });
  return (
    <TextField
      {...shared}
      placeholder={shared.placeholder ?? 'Any value, as YAML'}
      multiline
      maxRows={20}
      value={text}
      onChange={event => type(event.target.value)}
      inputProps={{ spellCheck: false }}
      InputProps={{ className: classes.code }}
    />
  );
}

/** The last line break belongs to the value only in a block of text. */
function written(value: unknown): string {
  const text = writeYaml(value);
  return text.indexOf('\n') === text.length - 1 ? text.slice(0, -1) : text;
}
