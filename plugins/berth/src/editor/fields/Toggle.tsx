import Button from '@material-ui/core/Button';
import Checkbox from '@material-ui/core/Checkbox';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import FormHelperText from '@material-ui/core/FormHelperText';
import Switch from '@material-ui/core/Switch';
import type { WidgetProps } from '../model/hints';

/** A boolean that shows its default until it is touched. */
export function Toggle(props: WidgetProps) {
  const { id, label, value, onChange, schema, error, help, disabled } = props;
  const Control = props.hint.widget === 'switch' ? Switch : Checkbox;
  return (
    <div>
      <FormControlLabel
        label={label}
        disabled={disabled}
        control={
          <Control
            id={id}
            color="primary"
            checked={(value ?? schema.default) === true}
            onChange={(_event, checked) => onChange(checked)}
            inputProps={{
              'aria-describedby': `${id}-help`,
              'aria-invalid': Boolean(error),
            }}
          />
        }
      />
      {value !== undefined && !props.required && !disabled && (
        <Button size="small" onClick={() => onChange(undefined)}>
          Unset
        </Button>
      )}
      <FormHelperText id={`${id}-help`} error={Boolean(error)}>
        {error ?? help}
      </FormHelperText>
    </div>
  );
}
