export const STATUSES = ['Waiting', 'In progress', 'Done'];
export const MECHANICS = ['Imke', 'Rosa', 'Tomasz'];
export const EMPTY_JOB = { customer: '', phone: '', bike: '', due: '', urgent: false };

export const money = (amount) => `£${amount.toFixed(2)}`;
export const partsTotal = (parts) => parts.reduce((sum, { quantity, price }) => sum + quantity * price, 0);
export const longDate = (day) =>
  day ? new Date(day).toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: 'UTC' }) : '';

export function jobErrors({ customer, phone }) {
  return {
    ...(!customer && { customer: "Enter the customer's name" }),
    ...(!/^[\d +]*$/.test(phone) && { phone: 'Use digits only' }),
  };
}
