/**
 * Shows each Application of Berth as a Component in the catalog.
 *
 * @packageDocumentation
 */

export { catalogModuleBerth as default } from './module';
