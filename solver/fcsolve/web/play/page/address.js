// The page's address holds all its state, as fields after the #. address.py reads those of the game.

import { keepInAddress } from "../../table/history.js";

export const addressOf = (fields) =>
  String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null)));
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
export const writeAddress = (fields, milestone) => keepInAddress(addressOf(fields), milestone);

export const ruleFields = ({ game, cells, columns, empty }) => ({ v: 1, game, cells, columns, empty });

// The settings that only the page needs, each with the value that the address has when it is not the usual one.
const UNUSUAL = { verdict: "hidden", warn: "on", marks: "on" };

export function readSettings(fields) {
  const has = (name) => fields[name] === UNUSUAL[name];
  return { showsVerdict: !has("verdict"), warns: has("warn"), showsMarks: has("marks") };
}

export function settingFields({ showsVerdict, warns, showsMarks }) {
  const field = (name, isSet) => (isSet ? { [name]: UNUSUAL[name] } : {});
  return { ...field("verdict", !showsVerdict), ...field("warn", warns), ...field("marks", showsMarks) };
}
