/**
 * Shows Berth's projects as Systems, and its Applications as Components.
 *
 * @packageDocumentation
 */

export { catalogModuleBerth as default } from './module';
