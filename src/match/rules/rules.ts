import type { Rule } from '../sought.js';
import { anotherColumn } from './column.js';
import { anotherDialog } from './dialog.js';
import { postedUnderAnotherName, wrongKindOfField } from './field.js';
import { unidentifiable } from './identification.js';
import { leadsElsewhere } from './link.js';
import { rememberedLookAlike } from './look-alike.js';
import { conflictingName } from './name.js';
import { anotherRecord, joinedRecord } from './record.js';
import { anotherFrame, anotherLanguage, anotherScreen } from './screen.js';
import { anotherSection } from './section.js';
import {
  classDropped,
  classStaysOnOthers,
  dataDiffers,
  hookTurnedOpposite,
  oneOfTwoClassesGone,
  recordLeftItsClass,
  testIdRenumbered,
} from './state.js';
import { otherSurroundings } from './surroundings.js';
import { hookWordSwapped } from './swapped-word.js';
import {
  liveValueMissing,
  positionDiffers,
  rankDiffers,
  restDiffers,
  roleLost,
  unreadableSelector,
} from './written.js';

/** In the order in which their reasons are worth telling. */
export const RULES: readonly Rule[] = [
  anotherLanguage,
  anotherFrame,
  anotherScreen,
  conflictingName,
  roleLost,
  wrongKindOfField,
  anotherDialog,
  anotherRecord,
  joinedRecord,
  rememberedLookAlike,
  anotherSection,
  anotherColumn,
  otherSurroundings,
  positionDiffers,
  rankDiffers,
  oneOfTwoClassesGone,
  classStaysOnOthers,
  recordLeftItsClass,
  testIdRenumbered,
  hookTurnedOpposite,
  hookWordSwapped,
  restDiffers,
  classDropped,
  dataDiffers,
  postedUnderAnotherName,
  leadsElsewhere,
  liveValueMissing,
  unreadableSelector,
  unidentifiable,
];
