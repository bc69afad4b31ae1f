import Box from '@material-ui/core/Box';
import type { ValuesError } from '@berth/manifests';
import type { ComponentProps } from 'react';
import { YamlEditor } from '../editor';
import { Failure } from '../layout/Notice';

export function ValuesInput({
  fault,
  ...editor
}: Omit<ComponentProps<typeof YamlEditor>, 'markedLines'> & {
  fault?: ValuesError;
}) {
  return (
    <>
      <Box mb={2}>
        <YamlEditor {...editor} markedLines={fault?.line ? [fault.line] : []} />
      </Box>
      <Failure
        title={fault?.line ? `Line ${fault.line}` : 'The text'}
        reason={fault}
      />
    </>
  );
}
