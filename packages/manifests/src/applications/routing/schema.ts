import { Type, type Static } from '@sinclair/typebox';
import type { Kind } from '../../core/kinds';
import type { Resource } from '../../core/Manifest';
import {
  Count,
  Flag,
  OneOf,
  Struct,
  Text,
} from '../../core/schema/building-blocks';
import { routingFields } from '../ingress/schema';
import type { WorkloadStatus } from '../workload/statusSchema';

const Route = Struct({
  required: {
    pathPrefix: Text('The start of the path, such as /api.', { pattern: '^/' }),
    targetApp: Text('The Application in this namespace that answers.'),
  },
  optional: {
    rewriteUri: Flag('Removes the prefix before passing the request on.', {
      default: false,
      title: 'Rewrite URI',
    }),
    port: Count("The port to send it to; by default the Application's."),
  },
});

const UNLESS_SHARED = "!has(self.ownership) || self.ownership != 'Shared'";

export const RoutingSpec = Struct({
  required: {
    hostname: Text(
      'The hostname, which cannot be changed later. Write host+secret to use a certificate of your own.',
      {
        'x-kubernetes-validations': [
          {
            rule: 'self == oldSelf',
            message:
              'hostname is immutable; delete the Routing and create it again',
          },
        ],
      },
    ),
    routes: Type.Array(Route, {
      description: 'The paths, in the order they are tried. Put / last.',
      maxItems: 500,
    }),
  },
  optional: {
    ...routingFields,
    ownership: OneOf(['Standalone', 'Shared'], {
      default: 'Standalone',
      description:
        'Shared lets other namespaces add paths to the hostname. It needs the routing provider Standard.',
    }),
  },
  'x-kubernetes-validations': [
    {
      rule: `${UNLESS_SHARED} || (has(self.routingProvider) && self.routingProvider == 'Standard')`,
      message: 'ownership Shared requires routingProvider Standard',
    },
    {
      rule: `${UNLESS_SHARED} || !self.hostname.contains('+')`,
      message: 'a shared Routing cannot use a custom certificate secret',
    },
  ],
});

export type Routing = Resource<Static<typeof RoutingSpec>, WorkloadStatus>;

export const ROUTING: Kind<Routing, 'Routing'> = {
  apiVersion: 'skiperator.kartverket.no/v1alpha1',
  kind: 'Routing',
};
