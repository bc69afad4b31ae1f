/**
 * Scaffolder actions that request a project and create an Application.
 *
 * @packageDocumentation
 */

export { scaffolderModuleBerth as default } from './module';
