import { useId } from 'react';
import Box from '@material-ui/core/Box';
import TextField from '@material-ui/core/TextField';
import { Notice } from '../../layout/Notice';
import type { YamlView } from './useYamlView';

/** Says what becomes of each document of a text that has several. */
export function DocumentChoice({
  yaml: { documents, index, choose, fault },
  sendsAll,
}: {
  yaml: YamlView;
  sendsAll: boolean;
}) {
  const id = useId();
  if (documents.length < 2) return null;
  const accepted = documents.filter(each => each.accepted);
  const sent = sendsAll ? accepted : [documents[index]];
  const left = documents.filter(each => !sent.includes(each));
  const names = (list: typeof documents) =>
    list.map(({ name }) => name).join(', ');
  return (
    <Notice
      severity={left.length > 0 ? 'warning' : 'info'}
      title={`The YAML has ${documents.length} documents`}
    >
      Sent: {names(sent)}.{left.length > 0 && ` Not sent: ${names(left)}.`}
      {accepted.length > 1 && (
        <Box mt={2}>
          <TextField
            select
            id={id}
            label="Document in the form"
            variant="outlined"
            size="small"
            disabled={Boolean(fault)}
            SelectProps={{ native: true }}
            value={index}
            onChange={event => choose(Number(event.target.value))}
          >
            {accepted.map(each => (
              <option key={each.index} value={each.index}>
                {each.name}
              </option>
            ))}
          </TextField>
        </Box>
      )}
    </Notice>
  );
}
