import {
  deployableType,
  ReplicaCount,
  ReplicaRange,
  specSchemaOf,
} from '@berth/manifests';
import {
  textAt,
  type Draft,
  type Hint,
  type Hints,
  type Schema,
  type Section,
} from '../../editor';
import { describeSchedule } from '../describeSchedule';
import {
  ApplicationPicker,
  CallerPicker,
  ClaimPicker,
  ConfigMapPicker,
  SecretPicker,
} from './pickers';
import { SecretRow } from './SecretRow';

/** With the fields of `spec` in each. A field that none lists goes to "Advanced". */
const SECTIONS: (Section & { fields: string[] })[] = [
  {
    title: 'URL and ports',
    fields: [
      'ingresses',
      'redirectToHTTPS',
      'appProtocol',
      'additionalPorts',
      'authorizationSettings',
    ],
  },
  {
    title: 'Command, environment and files',
    fields: ['command', 'env', 'envFrom', 'filesFrom'],
  },
  {
    title: 'Scaling and resources',
    description:
      'The quota counts these amounts for each pod, and the autoscaler measures use against the requests.',
    fields: ['replicas', 'resources', 'priority', 'strategy', 'enablePDB'],
  },
  { title: 'Runs and retries', fields: ['job', 'restartPolicy'] },
  { title: 'Health checks', fields: ['readiness', 'liveness', 'startup'] },
  { title: 'Who may call whom', fields: ['accessPolicy'] },
  { title: 'Metrics and tracing', fields: ['prometheus', 'istioSettings'] },
  {
    title: 'Volumes and extra containers',
    fields: ['stateful', 'extraContainers'],
  },
  {
    title: 'Labels and annotations',
    fields: ['team', 'labels', 'resourceLabels'],
  },
];

const amount = (title: string, description: string): Schema => ({
  title,
  description,
  'x-kubernetes-int-or-string': true,
});
const AMOUNTS: Schema = {
  properties: {
    cpu: amount('CPU', 'In cores, such as 0.5, or thousandths, such as 500m.'),
    memory: amount('Memory', 'Such as 512Mi or 2Gi.'),
  },
};

const CONTAINER: Hints = {
  image: { widget: 'text' },
  env: { label: 'Environment variables' },
  'env[]': { label: 'Variable', widget: SecretRow },
  'env[].name': { widget: 'text' },
  'env[].valueFrom.configMapKeyRef': { label: 'A key of a ConfigMap' },
  'env[].valueFrom.configMapKeyRef.name': { widget: ConfigMapPicker, order: 0 },
  'env[].valueFrom.secretKeyRef': { label: 'A key of a Secret' },
  'env[].valueFrom.secretKeyRef.name': { widget: SecretPicker, order: 0 },
  envFrom: { label: 'Variables from ConfigMaps and Secrets' },
  'envFrom[]': { label: 'Source' },
  'envFrom[].configMap': { label: 'ConfigMap', widget: ConfigMapPicker },
  'envFrom[].secret': { widget: SecretPicker },
  filesFrom: { label: 'Files' },
  'filesFrom[]': { label: 'Mount', widget: SecretRow },
  'filesFrom[].configMap': { label: 'ConfigMap', widget: ConfigMapPicker },
  'filesFrom[].secret': { widget: SecretPicker },
  'filesFrom[].persistentVolumeClaim': { widget: ClaimPicker },
  'additionalPorts[]': { label: 'Additional port' },
  resources: { open: true },
  'resources.requests': { schema: AMOUNTS, order: 0, open: true },
  'resources.limits': { schema: AMOUNTS, open: true },
};

const SPEC: Hints = {
  ...CONTAINER,
  ...under('extraContainers[]', CONTAINER),
  ingresses: { label: 'Hostnames' },
  'ingresses[]': {
    label: 'Hostname',
    widget: 'text',
    placeholder: 'shop.example.com',
  },
  replicas: {
    open: true,
    help: 'How many pods run. Unless you choose, the autoscaler keeps 2 to 5.',
    schema: {
      'x-kubernetes-preserve-unknown-fields': false,
      oneOf: [
        { ...ReplicaCount, title: 'A fixed number' },
        { ...ReplicaRange, title: 'A range, for the autoscaler' },
      ],
    },
  },
  labels: { label: 'Labels of the generated objects' },
  resourceLabels: { label: 'Labels by kind of object' },
  'accessPolicy.inbound': { open: true },
  'accessPolicy.inbound.rules': { label: 'Callers' },
  'accessPolicy.inbound.rules[]': { label: 'Caller' },
  'accessPolicy.inbound.rules[].application': { widget: CallerPicker },
  'accessPolicy.outbound': { open: true },
  'accessPolicy.outbound.rules': { label: 'Targets' },
  'accessPolicy.outbound.rules[]': { label: 'Target' },
  'accessPolicy.outbound.rules[].application': { widget: ApplicationPicker },
  'accessPolicy.outbound.external': { label: 'External hosts' },
  'accessPolicy.outbound.external[]': { label: 'External host' },
  cron: { label: 'When to run', open: true },
  'cron.schedule': { widget: 'text', explain: describeSchedule },
  'cron.timeZone': { suggestions: Intl.supportedValuesOf('timeZone') },
  'cron.suspend': { advanced: true },
  'cron.startingDeadlineSeconds': { advanced: true },
  'cron.allowConcurrency': { advanced: true },
  job: { open: true },
  hostname: { widget: 'text' },
  routes: {
    ordered: true,
    staysLast: route => textAt(route, ['pathPrefix']) === '/',
  },
  'routes[]': { label: 'Route' },
  'routes[].targetApp': { label: 'Application', widget: ApplicationPicker },
};

function under(prefix: string, hints: Hints): Hints {
  return Object.fromEntries(
    Object.entries(hints).map(([path, hint]) => [`${prefix}.${path}`, hint]),
  );
}

function placeOf(field: string, first: string[]): Hint {
  if (first.includes(field)) return { order: first.indexOf(field) };
  const section = SECTIONS.find(({ fields }) => fields.includes(field));
  return section
    ? { group: section.title, order: 10 + section.fields.indexOf(field) }
    : { advanced: true };
}

function hintsFor({ properties = {} }: Schema, first: string[]): Hints {
  const placed = Object.keys(properties).map(field => [
    field,
    { ...placeOf(field, first), ...SPEC[field] },
  ]);
  // A SKIPJob of v1alpha1 has most of its fields one level down.
  const container = properties.container && {
    ...under('container', hintsFor(properties.container, first)),
    container: { inline: true },
  };
  return { ...SPEC, ...Object.fromEntries(placed), ...container };
}

/** The editor's schema, hints and sections for a manifest's kind and version. */
export function formOf(manifest: Draft) {
  const type = deployableType(manifest.kind)!;
  const spec = (specSchemaOf(manifest) ?? type.spec) as Schema;
  return {
    schema: { properties: { spec }, required: ['spec'] },
    hints: under('spec', hintsFor(spec, type.form.first)),
    sections: SECTIONS,
  };
}
