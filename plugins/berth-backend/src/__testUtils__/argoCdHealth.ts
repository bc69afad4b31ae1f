import { lauxlib, lua, lualib, to_luastring as bytesOf } from 'fengari';
import { manifestsIn } from './harness';

const [{ data }] = manifestsIn('examples/argocd/health-checks.yaml');

function push(state, value) {
  if (value === null || value === undefined) return lua.lua_pushnil(state);
  if (typeof value === 'string')
    return lua.lua_pushstring(state, bytesOf(value));
  if (typeof value === 'number') return lua.lua_pushnumber(state, value);
  if (typeof value === 'boolean') return lua.lua_pushboolean(state, value);
  lua.lua_newtable(state);
  for (const [key, member] of Object.entries(value)) {
    push(state, Array.isArray(value) ? Number(key) + 1 : key);
    push(state, member);
    lua.lua_settable(state, -3);
  }
  return undefined;
}

/** Runs the example's script for the object's kind as Argo CD does: with the object as `obj`, and without the libraries that it leaves closed. */
export function argoCdHealthOf(object) {
  const [group] = object.apiVersion.split('/');
  const script = data[`resource.customizations.health.${group}_${object.kind}`];
  const state = lauxlib.luaL_newstate();
  lualib.luaL_openlibs(state);
  for (const library of ['string', 'math', 'io', 'utf8']) {
    push(state, null);
    lua.lua_setglobal(state, bytesOf(library));
  }
  push(state, object);
  lua.lua_setglobal(state, bytesOf('obj'));
  if (lauxlib.luaL_dostring(state, bytesOf(script)))
    throw new Error(lua.lua_tojsstring(state, -1));
  const [status, message] = ['status', 'message'].map((field, at) => {
    lua.lua_getfield(state, -1 - at, bytesOf(field));
    return lua.lua_tojsstring(state, -1);
  });
  return { status, message };
}
