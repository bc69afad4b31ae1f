import TextField from '@material-ui/core/TextField';
import type { WidgetProps } from '../model/hints';
import { parseScalar } from '../model/parseScalar';
import { shapeOf } from '../model/Schema';
import { isUnset } from '../model/values';
import { inputProps } from './inputProps';

const wordFor = (value: unknown) => {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return value === '' ? '(empty)' : String(value);
};

/** One of a few values, or none. For a boolean, that tells `false` from "not set". */
export function Dropdown(props: WidgetProps) {
  const { value, onChange, schema, required } = props;
  const choices = [...new Set([...choicesOf(props), value])].filter(
    choice => !isUnset(choice),
  );
  // Option values are the plain text where that is unambiguous.
  const keyOf = (choice: unknown) =>
    choice !== '' && choices.find(each => `${each}` === `${choice}`) === choice
      ? `${choice}`
      : JSON.stringify([choice]);
  const unset = required ? 'Choose…' : 'Not set';
  return (
    <TextField
      {...inputProps(props)}
      placeholder={undefined}
      select
      SelectProps={{ native: true }}
      value={isUnset(value) ? '' : keyOf(value)}
      onChange={event =>
        onChange(choices.find(choice => keyOf(choice) === event.target.value))
      }
    >
      <option value="">
        {isUnset(schema.default)
          ? unset
          : `Default: ${wordFor(schema.default)}`}
      </option>
      {choices.map(choice => (
        <option key={keyOf(choice)} value={keyOf(choice)}>
          {wordFor(choice)}
        </option>
      ))}
    </TextField>
  );
}

function choicesOf({ schema, hint }: WidgetProps): unknown[] {
  const shape = shapeOf(schema);
  if (shape === 'boolean') return [true, false];
  return (
    hint.options?.map(option => parseScalar(String(option), shape)) ??
    schema.enum ??
    []
  );
}
