import FormHelperText from '@material-ui/core/FormHelperText';
import type { FieldNode } from '../model/FieldNode';
import { findingsUnder, useForm } from './FormContext';
import { Help } from './Help';

/** The description of a list or an object, and the findings on it as a whole. */
export function Remarks({ node: { hint, schema, path } }: { node: FieldNode }) {
  const help = hint.help ?? schema.description;
  const own = findingsUnder(useForm().findings, path).filter(
    finding => finding.path.length === path.length,
  );
  return (
    <>
      {help && (
        <FormHelperText>
          <Help text={help} />
        </FormHelperText>
      )}
      {own.length > 0 && (
        <FormHelperText error data-invalid tabIndex={-1}>
          {own.map(({ message }) => message).join('; ')}
        </FormHelperText>
      )}
    </>
  );
}
