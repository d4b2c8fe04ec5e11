import { quote } from '../../english/engine.js';
import { controlMoves, isInForm } from '../explore/controls.js';
import { fieldsOf, type Form, formsOn, searchFieldOf } from '../explore/fields.js';
import { controlOf, fillingMove, limitMoves } from '../explore/forms.js';
import type { Move } from '../explore/move.js';
import { saysItAdds } from '../explore/ownership.js';
import type { Omission } from '../explore/scenario.js';
import { routeOf } from '../explore/screen.js';
import type { Walk } from '../explore/walk.js';
import { creationOffers } from './create.js';
import { filterOffers } from './filter.js';
import type { Offer } from './lead.js';
import { offerOf } from './plain-move.js';
import { searchOffers } from './search.js';
import { sortOffers } from './sort.js';

export interface Offered {
  readonly offers: readonly Offer[];
  readonly omissions: readonly Omission[];
}

async function formOffers(form: Form, { screen, before, trail, setting }: Walk): Promise<Offered> {
  const { fields, omissions } = await fieldsOf(form, (phrase) => setting.visit.declaredBy(phrase));
  const read = { ...form, fields, screen };
  const last = trail.moves.at(-1)?.move;
  const opener = last && { control: last.control, route: routeOf(before.url) };
  const creation = setting.rights.allowWrites ? creationOffers(read, opener) : undefined;
  if (creation) return { offers: creation.offers, omissions: [...omissions, ...creation.omissions] };
  const style = { mark: setting.rights.allowWrites ? screen.marks.current : '' };
  const control = quote(controlOf(read));
  const filling = fillingMove(read, style);
  const behind = {
    what: `What lies behind ${control}`,
    why: 'it needs a real password, so have the seed test sign in',
  };
  return {
    offers: [...filling.moves, ...limitMoves(read, style, control)].map((move) => offerOf(move)),
    omissions: [
      ...omissions,
      ...filling.omissions,
      ...(fields.some(({ type }) => type === 'password') ? [behind] : []),
    ],
  };
}

/** It may bring up the form that adds a record, or one that narrows a list. */
const leadsToJourney = ({ control = '', element }: Move, allowWrites: boolean): boolean =>
  !isInForm(element) &&
  ((allowWrites && saysItAdds(control)) || /^(?:(?:show|open|more|advanced) )?(?:filters?|search)$/i.test(control));

/** All that can be tried where the walk stands. Reading a form takes time, so `isNew` is asked first. */
export async function offersAt(walk: Walk, isNew: (form: Form) => boolean): Promise<Offered> {
  const { screen, setting } = walk;
  const { allowWrites } = setting.rights;
  const forms: Offered[] = [];
  for (const form of formsOn(screen).filter((each) => !searchFieldOf(each) && isNew(each)))
    forms.push(await formOffers(form, walk));
  const controls = controlMoves(screen).map((move) =>
    offerOf(move, leadsToJourney(move, allowWrites) ? 'open' : undefined),
  );
  return {
    offers: [
      ...searchOffers(screen, allowWrites),
      ...filterOffers(screen),
      ...sortOffers(screen),
      ...forms.flatMap(({ offers }) => offers),
      ...controls,
    ],
    omissions: forms.flatMap(({ omissions }) =>
      omissions.map(({ what, why }) => ({ what: `${what} on ${quote(screen.name)}`, why })),
    ),
  };
}
