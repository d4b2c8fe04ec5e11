// A word that is missing here makes two names different in place of conflicting, which costs no more than a trial.
const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** English words that can come or go without changing what a control does. */
export const FILLERS = words('a an the my your our this please now here changes');

export const NEGATIONS = words(
  'no not never non dont doesnt didnt cannot cant couldnt wont isnt wasnt without failed fails failure unable ' +
    'nicht kein keine pas sans sin nao',
);

export const WIDENERS = words(
  'all every everything everyone everywhere entire whole both permanently forever others bulk ' +
    'alle alles tout tous toutes todo todos tutti',
);

export const NEGATING_PREFIXES = ['un', 'dis', 'de', 'in', 'im', 'non'];

/** Within a row, words on different sides of a `|` oppose each other. */
const OPPOSITIONS = `
  save keep apply submit confirm ok send|cancel discard reset revert abort clear
  save keep add create new restore edit update|delete remove erase destroy trash
  accept approve allow agree yes grant|reject decline deny refuse block revoke
  open show expand maximize|close hide collapse dismiss minimize
  next forward continue newer|previous prev back backward older
  place submit confirm send pay publish|review preview
  start play resume|stop pause end
  first|last
  in login signin|out logout signout|up signup register
  on|off
  check tick|cross x xmark times|warning exclamation
  up|down
  left|right
  more increase plus increment|less fewer decrease minus decrement
  enable|disable
  import upload|export download
  buy|sell
  deposit|withdraw
  pay charge|refund
  join|leave
  include|exclude
  ascending asc|descending desc
  min minimum|max maximum
  public|private
  undo|redo
  from|to
  success succeeded successful|error
  hour hourly|day daily|week weekly|month monthly|quarter quarterly|year yearly annual annually
  am|pm`;

export const OPPOSED_SIDES: readonly (readonly ReadonlySet<string>[])[] = OPPOSITIONS.trim()
  .split('\n')
  .map((row) => row.trim().split('|').map(words));
