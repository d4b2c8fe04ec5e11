import type { Journey, Lead } from '../journeys/lead.js';
import { mentionsFlow } from './flow.js';

/** What a journey of each kind costs. Visits go to the kind that has cost least, so each gets its turn. */
const COST: Readonly<Record<Journey, number>> = {
  open: 1,
  create: 1,
  find: 1,
  edit: 1,
  delete: 1,
  search: 2,
  filter: 2,
  bulk: 2,
  validate: 2,
  sort: 3,
  'search-in-vain': 3,
};

/** It is a link that only links lead to. */
export const isNavigation = ({ move, trail }: Lead): boolean =>
  move?.kind === 'link' &&
  !move.results &&
  trail.moves.every((each) => each.move.kind === 'link' && !each.move.results);

/** What has not been tried: the flow first, then journeys, then the rest, nearest first. */
export class LeadQueue {
  #leads: Lead[] = [];
  readonly #spent = new Map<Journey, number>();

  constructor(private readonly flow: string | undefined) {}

  get all(): readonly Lead[] {
    return this.#leads;
  }

  add(lead: Lead): void {
    this.#leads.push(lead);
  }

  drop(isUnwanted: (lead: Lead) => boolean): void {
    this.#leads = this.#leads.filter((lead) => !isUnwanted(lead));
  }

  /** The next of the wanted leads, which stays in the queue. */
  next(isWanted: (lead: Lead) => boolean = () => true): Lead | undefined {
    const wanted = this.#leads.filter(isWanted);
    const inFlow = wanted.filter(({ trail, title, move }) =>
      mentionsFlow(`${trail.screen} ${title} ${move?.href ?? ''}`, this.flow),
    );
    const spent = ({ journey }: Lead): number => (journey ? (this.#spent.get(journey) ?? 0) : Number.MAX_SAFE_INTEGER);
    return (inFlow.length > 0 ? inFlow : wanted).toSorted((a, b) => spent(a) - spent(b))[0];
  }

  take(lead: Lead): void {
    this.drop((each) => each === lead);
    if (lead.journey) this.#spent.set(lead.journey, (this.#spent.get(lead.journey) ?? 0) + COST[lead.journey]);
  }
}
