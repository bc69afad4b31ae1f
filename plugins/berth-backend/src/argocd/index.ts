export { registerArgoCd } from './registerArgoCd';
