/**
 * The Berth backend. It takes the place of `@backstage/plugin-kubernetes-backend`.
 *
 * @packageDocumentation
 */

export { berthPlugin as default } from './plugin';
