import { z } from 'zod';
import { LanguageModel } from '../../llm/language-model.js';
import type { ModelSettings } from '../../llm/settings.js';
import { UserError } from '../../model/user-error.js';
import type { Scenario } from '../explore/scenario.js';
import { isQuotable } from '../explore/screen.js';

/** A model only names scenarios. Steps and results stay as they were confirmed in the browser. */
export async function retitle(settings: ModelSettings, scenarios: readonly Scenario[]): Promise<Scenario[]> {
  const { titles } = await new LanguageModel(settings).ask({
    instructions: 'Give each test scenario a short, distinct title that says what the user achieves. Keep their order.',
    data: scenarios.map(({ group, title, steps }) => ({ screen: group, title, steps: steps.slice(-3) })),
    schema: z.object({ titles: z.array(z.string()) }),
  });
  if (titles.length !== scenarios.length || new Set(titles).size !== titles.length)
    throw new UserError('the model did not give one distinct title for each scenario.');
  // A heading of one or two words could be taken for a section, such as "Steps" or "Background".
  const isTitle = (title: string | undefined): title is string =>
    isQuotable(title) && title.trim().split(' ').length > 2;
  return scenarios.map((scenario, at) => ({ ...scenario, title: isTitle(titles[at]) ? titles[at] : scenario.title }));
}
