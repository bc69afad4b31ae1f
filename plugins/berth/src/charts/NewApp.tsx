import { useState } from 'react';
import type { App } from '@berth/manifests';
import type { AppOptions } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Paper from '@material-ui/core/Paper';
import Typography from '@material-ui/core/Typography';
import { useNavigate } from 'react-router-dom';
import { ONCE, useQuery } from '../api/useQuery';
import { useResourceEdit } from '../delivery/useResourceEdit';
import { ResourceForm } from '../editor';
import { Notice } from '../layout/Notice';
import { Muted, Subheading } from '../layout/Prose';
import { WhenLoaded } from '../layout/WhenLoaded';
import { checkChart, firstDraft, SCHEMA, SECTIONS } from './appDraft';
import { usePageLink } from './paths';
import { useAppFields } from './useAppFields';
import { useValuesFault } from './useValuesFault';
import { ValuesInput } from './ValuesInput';

export function NewApp({ cluster }: { cluster: string }) {
  return (
    <WhenLoaded loaded={useQuery('getAppOptions', { cluster }, ONCE)}>
      {options =>
        options.namespaces.length > 0 ? (
          <AppForm cluster={cluster} options={options} />
        ) : (
          <Notice
            severity="info"
            title="You may not create an App in any namespace"
          >
            Ask a platform administrator for a project, or for a role in one.
          </Notice>
        )
      }
    </WhenLoaded>
  );
}

function AppForm({
  cluster,
  options,
}: {
  cluster: string;
  options: AppOptions;
}) {
  const navigate = useNavigate();
  const link = usePageLink();
  const [values, setValues] = useState('');
  const edit = useResourceEdit({
    place: { cluster },
    stored: { manifest: firstDraft(options) },
    hasOtherInput: values !== '',
    save: (app, _version, write) =>
      write('createApp', {
        cluster,
        body: { app, values },
      }) as Promise<App>,
    onSaved: ({ metadata }) =>
      navigate(link(metadata.namespace!, metadata.name)),
  });
  const fault = useValuesFault(values);
  const { hints, onChange, notice } = useAppFields(cluster, options, edit);
  return (
    <Box component={Paper} p={3} maxWidth={800}>
      <Typography variant="h5" component="h2" gutterBottom>
        New App
      </Typography>
      {notice}
      <ResourceForm
        edit={edit}
        schema={SCHEMA}
        hints={hints}
        sections={SECTIONS}
        onChange={onChange}
        validate={checkChart}
        submitLabel="Create"
        disabledReason={fault && 'Correct the values first.'}
        cancelTo={link()}
      >
        <Subheading>Values</Subheading>
        <Muted gutterBottom>
          Optional. They become the App's user layer, in a ConfigMap, so put no
          secret here.
        </Muted>
        <ValuesInput
          label="Values"
          value={values}
          onChange={setValues}
          fault={fault}
        />
      </ResourceForm>
    </Box>
  );
}
