import {
  isValues,
  parseValues,
  type Layer,
  type Value,
  type Values,
} from '@berth/manifests';
import Ajv, { type ErrorObject } from 'ajv';
import { Parser } from 'tar';

const MAX_FILE_BYTES = 8 * 1024 * 1024;
const WANTED = /^[^/]+\/(values\.yaml|values\.schema\.json|charts\/[^/]+)/;

/** What a chart says of its values. */
export interface ChartRules {
  defaults: Layer;
  /** Each is a sentence that quotes no value. `isPartial` says that some layers are left out. */
  violations(values: Values, isPartial: boolean): string[];
}

/** Only in a worker. Throws if the archive, its values or its schema cannot be read. */
export async function chartRules(archive: Uint8Array): Promise<ChartRules> {
  const files = await filesIn(archive);
  const defaults = {
    ...parseValues(files.get('values.yaml') ?? ''),
    secret: false,
  };
  const check = new Ajv({
    allErrors: true,
    strict: false,
    validateSchema: false,
    validateFormats: false,
    logger: false,
  }).compile(JSON.parse(files.get('values.schema.json') ?? '{}'));
  // A subchart has defaults of its own, which may give what seems to be missing.
  const hasSubcharts = [...files.keys()].some(name =>
    name.startsWith('charts/'),
  );
  return {
    defaults,
    violations(values, isPartial) {
      check(withoutNulls(values));
      const isSure = ({ keyword, instancePath }: ErrorObject) =>
        keyword !== 'required' ||
        !(isPartial || (hasSubcharts && instancePath));
      return [...new Set((check.errors ?? []).filter(isSure).map(describe))];
    },
  };
}

/** Helm takes a key without a value for the removal of the default. */
function withoutNulls(value: Value): Value {
  if (!isValues(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, child]) => child !== null)
      .map(([key, child]) => [key, withoutNulls(child)]),
  );
}

function describe({
  instancePath,
  keyword,
  message,
  params,
}: ErrorObject): string {
  const key = params.missingProperty ?? params.additionalProperty;
  const name = [...instancePath.split('/').slice(1), key ?? []]
    .flat()
    .map(part => part.replaceAll('~1', '/').replaceAll('~0', '~'))
    .join('.');
  const fault = {
    required: 'is required',
    additionalProperties: 'is not a value of this chart',
    enum: `must be one of ${params.allowedValues?.join(', ')}`,
  }[keyword];
  return `${name || 'the values'} ${fault ?? message}`;
}

function filesIn(archive: Uint8Array): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  return new Promise((resolve, reject) => {
    new Parser({
      strict: true,
      filter: (path, { size }) => WANTED.test(path) && size <= MAX_FILE_BYTES,
      onReadEntry(entry) {
        const [, name] = WANTED.exec(entry.path)!;
        const chunks: Buffer[] = [];
        entry
          .on('data', chunk => name.startsWith('values.') && chunks.push(chunk))
          .on('end', () =>
            files.set(name, new TextDecoder().decode(Buffer.concat(chunks))),
          );
      },
    })
      .on('error', reject)
      .on('end', () => resolve(files))
      .end(Buffer.from(archive));
  });
}
