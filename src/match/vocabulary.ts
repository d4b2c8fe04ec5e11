import { wordsOf } from './names.js';

/** Each row means one thing, known by its first entry. */
const SYNONYMS = `
  cart, basket, bag, trolley, shopping cart, shopping bag, shopping basket
  signin, sign in, log in, login, log on, sign on
  signout, sign out, log out, logout, log off
  signup, sign up, register, registration, create account, create an account
  checkout, check out
  delete, remove, trash, bin, erase, destroy
  edit, modify, pencil, amend
  add, create, new, plus, put
  search, find, look up, magnifier, magnifying glass
  close, dismiss, times, xmark
  accept, agree, allow, consent
  reject, decline, deny, refuse
  continue, proceed
  previous, prev
  settings, preferences, gear, cog
  email, e mail, email address, e mail address, mail
  password, passphrase, pwd, pass word
  username, user name, user id, userid
  phone, telephone, tel, phone number, telephone number, mobile number
  postcode, post code, postal code, zip code, zipcode, zip
  firstname, first name, given name, forename, fname
  lastname, last name, surname, family name, lname
  birthday, date of birth, birth date, dob
  quantity, qty
  price, cost
  subtotal, sub total
  coupon, voucher, promo code, discount code, coupon code, promotion code
  delivery, shipping
  company, organisation, organization
  image, picture, photo
  favourite, favorite
  colour, color
  wishlist, wish list
  todo, to do, task
  home, homepage, home page
  menu, hamburger, bars
  notification, bell
  buy, purchase
  forgot, forgotten
  repeat, retype, re enter
  increase, increment
  decrease, decrement
  refresh, reload
  duplicate, clone
  authorize, authorise
  details, detail, more info
  terms, terms and conditions, t and cs
  count, counter, badge`;

const ROWS = SYNONYMS.trim()
  .split('\n')
  .map((row) => row.trim().split(', '));

const SMALL_WORDS = new Set('a an the my your our this that to of for please now i and its is'.split(' '));
const IRREGULAR: Readonly<Record<string, string>> = { people: 'person', children: 'child' };

export function singular(word: string): string {
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word] as string;
  if (word.length < 4 || /(?:ss|us|is|news)$/.test(word)) return word;
  return word.replace(/(?<=..[^aeiouk])ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|s$/, '');
}

const withoutSmallWords = (words: readonly string[]): readonly string[] =>
  words.some((word) => !SMALL_WORDS.has(word))
    ? words.filter((word, at) => !SMALL_WORDS.has(word) || (word === 'a' && at === words.length - 1))
    : words;

/** The words that carry a text's meaning, in the singular. */
export const plainWords = (text: string): readonly string[] => withoutSmallWords(wordsOf(text)).map(singular);

const SENSES = new Map(
  ROWS.flatMap((row) =>
    row.map((entry) => [entry.split(' ').map(singular).join(' '), singular(row[0] ?? '')] as const),
  ),
);
const LONGEST_ENTRY = 3;

/** The same, with one word for each set of synonyms. */
export function senses(text: string): readonly string[] {
  const words = wordsOf(text).map(singular);
  const result: string[] = [];
  while (words.length > 0) {
    let length = Math.min(LONGEST_ENTRY, words.length);
    while (length > 1 && !SENSES.has(words.slice(0, length).join(' '))) length--;
    const entry = words.splice(0, length).join(' ');
    result.push(SENSES.get(entry) ?? entry);
  }
  return withoutSmallWords(result.filter((word, at) => word !== result[at - 1] || /\d/.test(word)));
}

/** Every way to say a sense. */
export const waysToSay = (sense: string): readonly string[] =>
  ROWS.find(([first = '']) => singular(first) === sense) ?? [sense];

/** Words in identifiers, such as `cartCount` or `cart-count`. */
export const markupSenses = (markup: string): readonly string[] =>
  senses(markup.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').replace(/[_\d]+/g, ' '));
