import { SEVERITY } from '@berth/health';
import { useState } from 'react';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import type { ClusterView } from '../diagnosis/ClusterView';
import { DiagnosisNote, keyOfDiagnosis } from '../DiagnosisNote';
import { Panel } from '../../layout/Panel';

const FIRST = 6;
const MORE = 25;

export function Attention({ views }: { views: ClusterView[] }) {
  const [shown, setShown] = useState(FIRST);
  const notes = views
    .flatMap(view => view.diagnoses.map(diagnosis => ({ view, diagnosis })))
    .sort((a, b) => SEVERITY[b.diagnosis.level] - SEVERITY[a.diagnosis.level]);
  if (notes.length === 0) return null;
  return (
    <Panel title="Needs attention">
      <Box component="ul" m={0} p={0}>
        {notes.slice(0, shown).map(note => (
          <DiagnosisNote
            key={`${note.view.cluster.name} ${keyOfDiagnosis(note.diagnosis)}`}
            {...note}
          />
        ))}
      </Box>
      {notes.length > shown && (
        <Button color="primary" onClick={() => setShown(shown + MORE)}>
          Show {Math.min(MORE, notes.length - shown)} more
        </Button>
      )}
    </Panel>
  );
}
