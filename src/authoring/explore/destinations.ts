import { Origins } from '../../routes/browser/origins.js';
import { LEAVES, objectionToAddress, type Rights } from './objections.js';

/** Where exploring may lead. It sees each hop of a redirect, which no route does. */
export class AllowedDestinations extends Origins {
  /** Why a move that seemed to do nothing did not. */
  objection: string | undefined;

  constructor(
    origin: string,
    private readonly permissions: Rights,
  ) {
    super([origin]);
  }

  override allows(url: string): boolean {
    const why = super.allows(url) ? objectionToAddress(new URL(url), this.permissions) : LEAVES;
    this.objection = why ?? this.objection;
    return why === undefined;
  }
}
