import type { Node } from 'oxc-parser';
import { walk } from 'oxc-walker';
import { operator } from '../fact.js';
import { lookUp, type Scope } from './values.js';

/** The value that earlier turns of a loop have left in a variable. Its part is the value before the first turn. */
export const CARRIED = 'carried';

/** One turn of a loop stands for all, so a counter or flag that its body sets is unknown as the turn starts. */
export function forgetCarried(body: Node, scope: Scope): void {
  walk(body, {
    enter(node) {
      const target =
        node.type === 'UpdateExpression' ? node.argument : node.type === 'AssignmentExpression' ? node.left : undefined;
      const binding = target?.type === 'Identifier' ? lookUp(scope, target.name) : undefined;
      if (binding?.value.type === 'fact' && binding.value.form === 'literal')
        binding.value = operator(CARRIED, binding.value);
    },
  });
}
