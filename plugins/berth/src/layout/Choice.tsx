import type { ReactNode } from 'react';
import { TextBox } from './TextBox';

/** A dropdown. `options` pairs each value with its words. */
export function Choice<Value extends string>({
  options,
  help,
  onChange,
  ...field
}: {
  label: string;
  value: Value;
  options: (readonly [Value, string])[];
  help?: ReactNode;
  disabled?: boolean;
  onChange(value: Value): void;
}) {
  return (
    <TextBox
      {...field}
      select
      fullWidth={false}
      autoComplete={undefined}
      helperText={help}
      SelectProps={{ native: true }}
      onChange={option => onChange(option as Value)}
    >
      {options.map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </TextBox>
  );
}
