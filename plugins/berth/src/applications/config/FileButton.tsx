import { useRef, useState } from 'react';
import FormHelperText from '@material-ui/core/FormHelperText';
import { TextButton } from '../../layout/ButtonLooks';

/** Opens the file chooser. What `onFile` throws is shown below it. */
export function FileButton({
  label,
  name = label,
  onFile,
}: {
  label: string;
  /** For screen readers, where several buttons have one label. */
  name?: string;
  onFile(file: File): Promise<void>;
}) {
  const input = useRef<HTMLInputElement>(null);
  const [fault, setFault] = useState('');
  return (
    <div>
      <TextButton aria-label={name} onClick={() => input.current!.click()}>
        {label}
      </TextButton>
      <input
        ref={input}
        hidden
        type="file"
        onChange={({ target }) => {
          const file = target.files?.[0];
          // So that the same file can be chosen again once it is corrected.
          target.value = '';
          if (file)
            onFile(file).then(
              () => setFault(''),
              error => setFault(`${file.name}: ${error.message}`),
            );
        }}
      />
      {fault && (
        <FormHelperText error role="alert">
          {fault}
        </FormHelperText>
      )}
    </div>
  );
}
