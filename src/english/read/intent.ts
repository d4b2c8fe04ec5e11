/** A value from a sentence. */
export interface Written {
  /** Without its quotes. A variable stands as `${NAME}`. */
  readonly text: string;
  readonly quoted: boolean;
  /** It names variables. */
  readonly variable?: boolean | undefined;
}

/** Words that describe an element, as written. Only the page can say how to read them. */
export type Phrase = string;

export type Gesture =
  | 'click'
  | 'dblclick'
  | 'rightclick'
  | 'hover'
  | 'open'
  /** Opens a screen unless it is open, and never by sending a form. */
  | 'reach'
  | 'tick'
  | 'untick'
  | 'clear'
  | 'focus'
  | 'scroll';

export type Action =
  | { readonly kind: 'goto'; readonly value: Written }
  | { readonly kind: 'goBack' | 'goForward' | 'reload' | 'switchTab' | 'settle' }
  | { readonly kind: 'pause'; readonly milliseconds: number }
  | { readonly kind: Gesture; readonly target: Phrase }
  | { readonly kind: 'drag'; readonly target: Phrase; readonly onto: Phrase }
  | { readonly kind: 'search' | 'fill' | 'upload'; readonly value: Written; readonly target?: Phrase | undefined }
  /** `uncut` is value and target together, since "Collect in store" may be one option. */
  | {
      readonly kind: 'choose';
      readonly value: Written;
      readonly target?: Phrase | undefined;
      readonly uncut?: Phrase | undefined;
    }
  | { readonly kind: 'press'; readonly key: string; readonly target?: Phrase | undefined }
  /** Keeps a value of the page for later steps. */
  | { readonly kind: 'note'; readonly target: Phrase; readonly name: string }
  /** Says what to achieve, such as "add it to the cart", and leaves the control to be found. */
  | { readonly kind: 'perform'; readonly target: Phrase };

export type State =
  | 'checked'
  | 'selected'
  | 'enabled'
  | 'focused'
  | 'expanded'
  | 'editable'
  | 'required'
  | 'invalid'
  | 'empty';

export type Extent = 'whole' | 'part' | 'start' | 'end';

export type Bound = 'exactly' | 'at least' | 'at most';

export type Relation = 'more than' | 'less than' | 'at least' | 'at most' | 'the same as';

export type Check = { readonly negated: boolean } &
  /** What is `listed` is no heading, message or menu entry. */
  (
    | { readonly kind: 'presence'; readonly target: Phrase; readonly listed?: boolean | undefined }
    /** `pair` is like "the status New", if the page has such a column or label. */
    | {
        readonly kind: 'property';
        readonly target: Phrase;
        readonly pair: Phrase;
        readonly otherwise: readonly Check[];
      }
    /** `check` holds for everything that `target` names. */
    | { readonly kind: 'each'; readonly target: Phrase; readonly check: Check }
    /** Without `to`, the value is compared with what it was when it was noted. */
    | {
        readonly kind: 'compare';
        readonly target: Phrase;
        readonly relation: Relation;
        readonly to?: Phrase | undefined;
        readonly by?: Phrase | undefined;
      }
    | {
        readonly kind: 'sorted';
        readonly target?: Phrase | undefined;
        readonly by: Phrase;
        readonly descending: boolean;
      }
    | { readonly kind: 'order'; readonly target: Phrase; readonly before: Phrase }
    | { readonly kind: 'text'; readonly target: Phrase; readonly value: Written; readonly extent: Extent }
    | { readonly kind: 'address' | 'title'; readonly value: Written; readonly extent: Extent }
    | { readonly kind: 'screen'; readonly target: Phrase }
    | { readonly kind: 'state'; readonly target: Phrase; readonly state: State }
    | {
        readonly kind: 'count';
        /** What holds the things counted. */
        readonly target?: Phrase | undefined;
        readonly noun: Phrase;
        readonly count: number;
        readonly bound: Bound;
      }
  );

export type Intent = Action | Check;

export const isCheck = (intent: Intent): intent is Check => 'negated' in intent;

/** A clause that cannot be read, or cannot be matched to the page. The message completes "line 3: …". */
export class UnclearStep extends Error {}

/** A check that was understood, and that the page does not bear out. */
export class Contradicted extends Error {}

export type CheckOf<Kind> = Extract<Check, { kind: Kind }>;
