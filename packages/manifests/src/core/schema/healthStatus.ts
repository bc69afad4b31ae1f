import type { Static } from '@sinclair/typebox';
import { OneOf, Struct, Text } from './building-blocks';

export const HealthSchema = Struct({
  description:
    'Whether it works, with all that it runs, as the portal shows it. Ready only means applied.',
  required: {
    state: OneOf([
      'Healthy',
      'Progressing',
      'Degraded',
      'Suspended',
      'Unknown',
    ]),
  },
  optional: { reason: Text('Why it is Degraded or Unknown, in a few words.') },
});

export type HealthStatus = Static<typeof HealthSchema>;

export const HEALTH_COLUMNS = [
  { name: 'Health', jsonPath: '.status.health.state' },
  { name: 'Problem', jsonPath: '.status.health.reason', priority: 1 },
];
