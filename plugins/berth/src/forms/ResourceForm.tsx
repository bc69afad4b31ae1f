import { useRef, useState } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { InfoCard, LinkButton } from '@backstage/core-components';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import type { Manifest } from '@berth/manifests';
import Form from '@rjsf/material-ui';
import type {
  ErrorSchema,
  RJSFSchema,
  RJSFValidationError,
  UiSchema,
} from '@rjsf/utils';
import validator from '@rjsf/validator-ajv8';
import { BackendError, useBackend } from '../api/useBackend';
import { Notice } from '../layout/Notice';
import { placeFindings, type FieldMap } from './placeFindings';

/** One form, and how its values become a manifest. */
export interface FormDefinition<Values> {
  title: string;
  initial: Values;
  schema(values: Values): RJSFSchema;
  uiSchema: UiSchema;
  fields(values: Values): FieldMap;
  manifest(values: Values): Manifest;
}

/** Posts the manifest to `path` and returns to the list. A refusal keeps all that was typed. */
export function ResourceForm<Values extends object>({
  definition,
  path,
}: {
  definition: FormDefinition<Values>;
  path: string;
}) {
  const backend = useBackend();
  const navigate = useNavigate();
  const { search } = useLocation();
  const [values, setValues] = useState(definition.initial);
  const [refusal, setRefusal] = useState<{
    errors: ErrorSchema;
    unplaced: string[];
  }>();
  const [sending, setSending] = useState(false);
  // A second click can come before the button is drawn disabled.
  const inFlight = useRef(false);

  const submit = async () => {
    if (inFlight.current) return;
    inFlight.current = true;
    setSending(true);
    setRefusal(undefined);
    try {
      await backend.post(path, definition.manifest(values));
      navigate(`..${search}`);
    } catch (error) {
      const findings = error instanceof BackendError ? error.findings : [];
      setRefusal(
        placeFindings(
          findings.length > 0
            ? findings
            : [{ field: '', message: (error as Error).message }],
          definition.fields(values),
        ),
      );
    } finally {
      inFlight.current = false;
      setSending(false);
    }
  };

  return (
    <Box maxWidth={720}>
      <InfoCard title={definition.title}>
        <Form
          schema={definition.schema(values)}
          uiSchema={definition.uiSchema}
          validator={validator}
          formData={values}
          extraErrors={refusal?.errors}
          transformErrors={inPlainWords}
          showErrorList={false}
          noHtml5Validate
          focusOnFirstError
          onChange={({ formData }) => setValues(formData)}
          onSubmit={submit}
          onError={() => setRefusal(undefined)}
        >
          {refusal && (
            <Notice severity="error" title="Not created">
              {refusal.unplaced.join('; ') ||
                'Correct the marked fields and try again.'}
            </Notice>
          )}
          <Box display="flex" gridGap={8} mt={1}>
            <Button
              type="submit"
              variant="contained"
              color="primary"
              disabled={sending}
            >
              Create
            </Button>
            <LinkButton to={`..${search}`}>Cancel</LinkButton>
          </Box>
        </Form>
      </InfoCard>
    </Box>
  );
}

function inPlainWords(errors: RJSFValidationError[]): RJSFValidationError[] {
  const words: Record<string, string | undefined> = {
    required: 'is required',
    type: 'must be a whole number',
  };
  return errors.map(error => ({
    ...error,
    message: words[error.name ?? ''] ?? error.message,
  }));
}
