import { makeStyles } from '@material-ui/core/styles';
import { TextBox } from '../../layout/TextBox';
import { FileButton } from './FileButton';
import { valueOf, type Value } from './Value';

const useStyles = makeStyles({
  // A password input would join the lines of a pasted key, and the browser would offer to save it.
  masked: {
    '& textarea:not(:placeholder-shown)': { WebkitTextSecurity: 'disc' },
  },
});

/** A value, typed or uploaded. It is kept exactly as it is given. */
export function ValueInput({
  label,
  value: { text, file },
  isSecret,
  isKept,
  disabled,
  help,
  fault,
  onChange,
}: {
  label: string;
  value: Value;
  isSecret: boolean;
  /** A value is stored and not shown, and stays while this is blank. */
  isKept: boolean;
  disabled?: boolean;
  help?: string;
  fault?: string;
  onChange(value: Value): void;
}) {
  const classes = useStyles();
  const kept = `${isSecret ? 'Hidden' : 'A binary file'}${disabled ? '' : '. Type or upload to replace it'}`;
  const hasStraySpace =
    text && text !== text.trim() && !text.trim().includes('\n');
  return (
    <div>
      <TextBox
        {...{ label, disabled, fault }}
        multiline
        maxRows={12}
        className={isSecret ? classes.masked : undefined}
        inputProps={{ spellCheck: false }}
        placeholder={isKept && !file && text === undefined ? kept : undefined}
        helperText={
          (file && `It gets the content of ${file.name}.`) ||
          (hasStraySpace &&
            'It starts or ends with a space or a line break, which is kept.') ||
          help
        }
        value={text ?? ''}
        onChange={next => onChange(isKept && !next ? {} : { text: next })}
      />
      {!disabled && (
        <FileButton
          label="Upload"
          name={`Upload ${label}`}
          onFile={async chosen => onChange(await valueOf(chosen))}
        />
      )}
    </div>
  );
}
