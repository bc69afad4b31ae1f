import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import { Notice } from '../../layout/Notice';
import { FindingList } from '../FindingList';
import { describePlaced, type Placed } from '../model/placeFinding';
import { describeFault } from './readDocuments';
import type { YamlView } from './useYamlView';
import { linesOf } from './writeYaml';
import { YamlEditor } from './YamlEditor';

/** The YAML view, with each finding at its line. */
export function YamlPanel({
  yaml: { text, fault, index, type, discard },
  findings,
}: {
  yaml: YamlView;
  findings: Placed[];
}) {
  const paths = findings.map(({ path }) => path);
  const lines = fault || paths.length === 0 ? [] : linesOf(text, index, paths);
  const faults = lines.map((line, at) => ({
    line: paths[at].length > 0 ? line : undefined,
    message: describePlaced(findings[at]),
  }));
  return (
    <>
      <Box mb={2}>
        <YamlEditor
          label="YAML"
          value={text}
          onChange={type}
          markedLines={(fault ? [fault] : faults).flatMap(
            ({ line }) => line ?? [],
          )}
        />
      </Box>
      {fault && (
        <Notice severity="error" title="This YAML cannot be used">
          <div>{describeFault(fault)}</div>
          <Button size="small" color="inherit" onClick={discard}>
            Go back to the last valid text
          </Button>
        </Notice>
      )}
      <FindingList title="To correct" lines={faults.map(describeFault)} />
    </>
  );
}
