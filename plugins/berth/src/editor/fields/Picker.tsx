import { useState } from 'react';
import TextField from '@material-ui/core/TextField';
import Autocomplete, {
  createFilterOptions,
} from '@material-ui/lab/Autocomplete';
import type { WidgetProps } from '../model/hints';
import { inputProps } from './inputProps';

const filterOptions = createFilterOptions<string>({ limit: 100, trim: true });

/**
 * Text with a searchable list of names. Other text is accepted, since the user
 * may not be allowed to list them. A widget that loads names draws this.
 */
export function Picker({
  options,
  loading,
  ...props
}: WidgetProps & { options?: readonly string[]; loading?: boolean }) {
  const { id, value, onChange, disabled, hint } = props;
  const [typed, setTyped] = useState('');
  const text = String(value ?? '');
  const names = [...(options ?? hint.suggestions ?? [])];
  return (
    <Autocomplete
      id={id}
      freeSolo
      openOnFocus
      autoHighlight={typed !== ''}
      // Enter takes a name from the list, and never sends the form with half of one.
      onKeyDownCapture={event =>
        event.key === 'Enter' && event.preventDefault()
      }
      disableClearable
      forcePopupIcon={names.length > 0}
      disabled={disabled}
      loading={loading}
      options={names}
      filterOptions={(all, state) =>
        all.includes(text) && typed.trim() !== text
          ? all.slice(0, 100)
          : filterOptions(
              all.toSorted((a, b) => Number(b === text) - Number(a === text)),
              { ...state, inputValue: text },
            )
      }
      value={text}
      inputValue={typed.trim() === text ? typed : text}
      onChange={(_event, chosen) => {
        setTyped('');
        onChange(chosen.trim() || undefined);
      }}
      onInputChange={(_event, next, reason) => {
        if (reason !== 'input') return;
        setTyped(next);
        onChange(next.trim() || undefined);
      }}
      renderInput={params => (
        <TextField
          {...params}
          {...inputProps(props)}
          InputLabelProps={{ ...params.InputLabelProps, shrink: true }}
        />
      )}
    />
  );
}
