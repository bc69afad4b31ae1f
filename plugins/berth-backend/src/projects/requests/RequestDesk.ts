import type { Environment } from '../../platform/environments';
import type { Visit } from '../../platform/http/Visit';
import type { Visitor } from '../routes/Visitor';
import type { Approval } from './Approval';
import type { Delivery } from './Delivery';
import type { RequestStore } from './RequestStore';

/** The parts that a request passes through. */
export interface RequestDesk {
  store: RequestStore;
  approval: Approval;
  delivery: Delivery;
  environments: Environment[];
  visitorOf(visit: Visit): Visitor;
  /** Whether a cluster of this name has self-service. */
  serves(cluster: string): boolean;
}
