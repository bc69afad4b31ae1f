import type { WidgetProps } from '../model/hints';
import { isContainer } from '../model/values';

export function defaultText({ schema }: Pick<WidgetProps, 'schema'>) {
  if (schema.default === undefined || schema.default === '') return undefined;
  return `Default: ${isContainer(schema.default) ? JSON.stringify(schema.default) : schema.default}`;
}

/** What makes all `TextField`s of the form look and read alike. */
export function inputProps(props: WidgetProps) {
  const { id, label, required, disabled, error, help, hint } = props;
  return {
    id,
    label,
    required,
    disabled,
    error: Boolean(error),
    helperText: error ?? help,
    placeholder: hint.placeholder ?? defaultText(props),
    variant: 'outlined',
    size: 'small',
    fullWidth: true,
    InputLabelProps: { shrink: true },
  } as const;
}
