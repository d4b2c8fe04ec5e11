/** What a step should do: hit the element with this id (and leave this value), pass, fail, or be refused with this message. */
export const PAGES = [
  {
    name: 'a table of people',
    html: `<header><nav><a href="#people" id="nav-people">People</a> <a href="#inbox" id="inbox">Inbox <b>11</b></a></nav></header>
      <main><h1>People</h1><table><thead><tr><th></th><th>Name</th><th>Manager</th><th>Status</th><th>Owed</th><th></th></tr></thead><tbody>
      <tr><td><input type=checkbox id="pick-ada"></td><td>Ada Lovelace</td><td>Grace</td><td>Inactive</td><td>-£5.00</td><td><button id="edit-ada">Edit</button><button id="del-ada" aria-label="Delete Ada Lovelace">🗑</button></td></tr>
      <tr><td><input type=checkbox id="pick-adam"></td><td>Adam Smith</td><td>Ada</td><td>Not active</td><td>£15.50</td><td><button id="edit-adam">Edit</button></td></tr>
      <tr><td><input type=checkbox id="pick-grace"></td><td>Grace Hopper</td><td>Adam</td><td>Active</td><td>£1,500</td><td><button id="edit-grace">Edit</button><button id="del-grace"><i class="fa fa-trash"></i>&nbsp;</button></td></tr>
      <tr><td><input type=checkbox></td><td>Grace Kelly</td><td>Adam</td><td>Active</td><td>£0</td><td></td></tr>
      <tr hidden><td></td><td>Ghost</td><td></td><td></td><td></td><td></td></tr>
      </tbody></table><button id="all">Delete all</button><p>Showing 4 of 40 people</p></main>`,
    steps: [
      ['click Edit in the row for Ada', 'edit-ada'],
      ["in Adam's row, click the edit button", 'edit-adam'],
      ['delete Ada Lovelace', 'del-ada'],
      ['click the bin icon next to "Grace Hopper"', 'del-grace'],
      ['click Edit in the third row', 'edit-grace'],
      ['click the last Edit button', 'edit-grace'],
      ['click Edit in the row containing £15.50', 'edit-adam'],
      ['select the row for Adam Smith', 'pick-adam'],
      ['tick Ada', 'pick-ada'],
      ['click `#edit-grace`', 'edit-grace'],
      ["click `getByRole('button', { name: /edit/i }).nth(1)`", 'edit-adam'],
      ['delete Adam Smith', /nothing on the page fits/],
      ['click Delete in the row for Zed', /nothing on the page fits/],
      ['click Edit in the row for Grace', /fits 2 elements/],
      ['click Edit in the ninth row', /nothing on the page fits/],
      [
        'click Edit',
        /fits 3 elements.\n {2}button "Edit" in the row for "Ada Lovelace"\n {4}write: Edit in the row for "Ada Lovelace"/,
      ],
      ['the inbox shows 11 messages', true],
      ['the inbox shows 1 message', false],
      ['the inbox has at least 10 items', true],
      ['the inbox has more than 11 items', false],
      ['the table has 4 rows', true],
      ['the table has 5 rows', false],
      ['the table has 40 rows', false],
      ['there are 4 errors', false],
      ['the table shows 4 admins', false],
      ['the table is empty', false],
      ['the status of Grace Hopper is active', true],
      ['the status of Ada Lovelace is active', false],
      ['the row for Adam Smith shows active', false],
      ["Ada Lovelace's row contains £5.00", false],
      ['the row for Adam Smith shows £15', false],
      ['the row for Grace Hopper shows 500', false],
      ['the status is Active', false],
      ['the row for Ada Lovelace has a Delete button', true],
      ['the row for Adam Smith has a Delete button', false],
      ['the row for Adam Smith has no Edit button', false],
      ['there is no Edit button in the row for Grace Kelly', true],
      ['there is no Edit button in the row for Zed', false],
      ['Ghost is listed', false],
      ['Zed is not in the table', true],
      ['the row for Ada is gone', false],
      ['ada lovelace is not shown', false],
      ['"ada lovelace" is not shown', false],
      ['the first row is not shown', false],
      ['the table does not contain "Ada" and "Zed"', false],
      ['verify Ada Lovelace and Zed are listed', false],
      ['verify the table is sorted by name', true],
      ['verify the table is sorted by owed', false],
      ['verify all rows show Active', false],
      ['verify every row contains £', true],
      ['verify every status is Active', false],
      ['verify only Ada Lovelace is shown', false],
      ['verify Grace Hopper is shown before Ada Lovelace', false],
      ['verify Ada Lovelace is shown twice', false],
      ['verify Ada Lovelace is shown in red', false],
      ['verify Ada Lovelace is deleted', false],
      ['verify the page works', false],
    ],
  },
  {
    name: 'a form in two sections',
    html: `<main><h1>Checkout</h1><form onsubmit="return false">
      <h2>Billing address</h2><div><span>Town</span><input id="bill-town"></div><label>Email <input id="bill-email"></label><p>Ships in 2 days</p>
      <h2>Delivery address</h2><div><span>Town</span><input id="ship-town" value="Leeds"></div><label>Email <input id="ship-email"></label>
      <h2>Payment</h2><fieldset><legend>Gift wrap?</legend><label><input type=radio name=g id="gift-yes"> Yes</label><label><input type=radio name=g> No</label></fieldset>
      <fieldset><legend>Insurance?</legend><label><input type=radio name=i> Yes</label><label><input type=radio name=i id="ins-no"> No</label></fieldset>
      <label>Country <select id="country"><option>Choose…</option><option>Niger</option><option>Nigeria</option><option>United Kingdom</option><option>United States</option></select></label>
      <label><input type=checkbox id="terms"> I agree to the terms and conditions</label><label><input type=checkbox id="nomail"> Do not send me offers</label>
      <div contenteditable id="notes" aria-label="Notes" role="textbox"></div>
      <p>Subtotal: <b>£40.00</b></p><p>Total: <b>£45.00</b></p>
      <button type=button id="save">Save</button><button type=button id="again">Save and add another</button><button type=button>Cancel order</button>
      <button id="pay">Pay £45.00</button><button disabled>Apply coupon</button></form>
      <p>Your order will be placed when you pay. Payment is not complete.</p><p style="display:none">Payment received</p></main>`,
    steps: [
      ['type York into the town field under Billing address', 'bill-town=York'],
      ['enter a@b.co in the delivery email field', 'ship-email=a@b.co'],
      ['in the billing section, set Email to c@d.co', 'bill-email=c@d.co'],
      ['type salt and pepper into Notes', 'notes'],
      ['type York into Town', /fits 2 elements/],
      ['enter a valid email', /does not say what to type/],
      ['choose Yes for Gift wrap', 'gift-yes'],
      ['set Insurance to No', 'ins-no'],
      ['choose Yes', /fits 2 elements/],
      ['select Niger from Country', 'country=Niger'],
      ['select United from Country', /several options like "United"/],
      ['select France from the country dropdown', /has no option "France"/],
      ['tick terms and conditions', 'terms'],
      ['tick Send me offers', /nothing on the page fits/],
      ['click Save and add another', 'again'],
      ['click Save to keep the draft', 'save'],
      ['pay', 'pay'],
      ['click Pay £40.00', /nothing on the page fits/],
      ['click Order', /nothing on the page fits/],
      ['place the order', /nothing on the page fits/],
      ['do not click Save', /./],
      ['click Checkout', /nothing on the page fits/],
      ['the total is £45', true],
      ['the billing email field has an error', false],
      ['the title is Checkout', true],
      ['Given I am on the checkout page', ''],
      ['the total is £40', false],
      ['the total is "£45"', false],
      ['the total is not £45.00', false],
      ['the total is £45.00 or £40.00', /one outcome/],
      ['the total is more than £50', /read "£45.00"/],
      ['the total is correct', /no value to compare/],
      ['the country is Nigeria', false],
      ['"Niger" is selected', true],
      ['the country dropdown does not contain Nigeria', false],
      ['the billing section shows "2 days"', true],
      ['the delivery section shows "2 days"', false],
      ['"Ships in 2 days" is shown in the delivery section', false],
      ['the town field in the delivery section is empty', false],
      ['the Apply coupon button is disabled', true],
      ['the Refund button is disabled', false],
      ['the Refund button is not enabled', false],
      ['the gift card checkbox is not checked', false],
      ['I should see Order placed', false],
      ['the order is placed', false],
      ['payment is complete', false],
      ['I see "Payment received"', false],
      ['"Payment received" is not shown', true],
      ['the order confirmation is shown', false],
      ['the order confirmation is not shown', /has not been seen/],
      ['the Save button is not visible', false],
      ['the Refund button is not visible', true],
      ['if the Save button is shown, verify the total is £1', /could be skipped/],
    ],
  },
  {
    name: 'banners, dialogs and late answers',
    html: `<main><h1>Notes</h1><div id="consent" style="position:fixed;bottom:0">We use cookies. <button id="ok" onclick="consent.remove()">Accept all</button><button>Reject all</button></div>
      <ul><li>Milk <button id="rm" onclick="sure.showModal()">Delete</button></li></ul>
      <dialog id="sure"><h2>Are you sure?</h2><button id="really" onclick="sure.close()">Remove</button><button>Cancel</button></dialog>
      <button id="wipe" onclick="if (confirm('Wipe?')) out.textContent = 'Wiped'">Wipe</button><p id="out"></p>
      <button id="send" onclick="setTimeout(() => late.textContent = 'That address is invalid', 300)">Send</button><p id="late" style="color:#d00"></p>
      <div role="alert">Welcome back</div><div role="status">Could not be saved</div>
      <iframe title="Card" srcdoc="<label>Card number <input id=card oninput='parent.hits.push(id)'></label><p>Secure frame</p>"></iframe></main>`,
    steps: [
      ['the cookie banner is not shown', false],
      ['if a cookie banner appears, accept it', 'ok'],
      ['the cookie banner is gone', true],
      ['accept the cookie banner if it appears', ''],
      ['an error message is shown', true],
      ['a success message is shown', false],
      ['delete Milk', 'rm'],
      ['the dialog is closed', false],
      ['click Delete', 'really'],
      ['no dialog is shown', true],
      ['click Wipe and accept the confirmation', 'wipe'],
      ['"Wiped" appears', true],
      ['click Send, verify "invalid" is not shown', false],
      ['type 4242 into the card number', 'card'],
      ['I see "Secure frame"', true],
      ['I do not see "Secure frame"', false],
    ],
  },
  {
    name: 'two frames with one title',
    html: `<iframe title="Payment" srcdoc="<label>Card number <input id=card oninput='parent.hits.push(id)'></label>"></iframe>
      <iframe title="Payment" srcdoc="<label>Expiry <input id=expiry oninput='parent.hits.push(id)'></label>"></iframe>`,
    steps: [
      ['type 4242 into the card number', 'card'],
      ['type 1230 into Expiry', 'expiry'],
    ],
  },
  {
    name: 'cards made of divs',
    html: `<div class="top"><a href="#cart" id="cart">🛒 Basket (2 items, £1.00)</a></div><h1>Cordless drill</h1><p>Sold out</p>
      <h2>Related products</h2><div class="grid">
      <div class="c"><h3><a href="#a" id="saw">Hand saw</a></h3><span class="price">£9</span><div style="cursor:pointer" id="add-saw">Add to bag</div></div>
      <div class="c"><h3><a href="#b" id="file">Nail file</a></h3><span class="price">£19</span><div style="cursor:pointer" id="add-file">Add to bag</div></div></div>`,
    steps: [
      ['add the nail file to the cart', 'add-file'],
      ['open it', 'file'],
      ['add the first product to the basket', 'add-saw'],
      ['add the cordless drill to the cart', /nothing on the page fits/],
      ['add the hammer to the cart', /nothing on the page fits/],
      ['open the second result', 'file'],
      ['its price is £19', true],
      ['the price of the hand saw is £19', false],
      ['the cart shows 2 items', true],
      ['the cart shows 1 item', false],
      ['the cart shows 2 drills', false],
      ['the cart is empty', false],
      ['the cart is shown', false],
      ['the cart does not contain "Hand saw"', false],
      ['the heading is "Hand saw"', false],
      ['there are 2 products', true],
      ['I am on the hand saw page', false],
    ],
  },
  {
    name: 'an admin screen with things that only seem to be shown',
    html: `<nav><a href="#d" id=dash>Dashboard</a><a href="#o" id=orders class=active>Orders</a><a href="#s" id=set>Settings</a><button aria-label="Open user menu" id=um>JD</button><button id=cartbtn aria-label="Cart"><svg width=10 height=10></svg><span class=badge>3</span></button></nav>
      <main><h1>Orders</h1><div class=toolbar><input id=flt placeholder="Filter orders…"><select id=sort aria-label="Sort by"><option>Newest<option>Price: low to high<option>Price: high to low</select><button id=new>+ New order</button></div>
      <div class=stats><div class=stat><div class=v>12</div><div class=l>Open orders</div></div><div class=stat><div class=v>7</div><div class=l>Shipped</div></div></div>
      <div role=grid><div role=row><div role=columnheader>Order</div><div role=columnheader>Customer</div><div role=columnheader>Status</div><div role=columnheader>Qty</div><div role=columnheader></div></div>
      <div role=row><div role=gridcell><a href="#1" id=o1>#1001</a></div><div role=gridcell>Ann Lee</div><div role=gridcell>Unpaid</div><div role=gridcell><button id=m1>−</button><span>2</span><button id=p1>+</button></div><div role=gridcell><button id=a1>Approve</button><button id=r1>Reject</button></div></div>
      <div role=row><div role=gridcell><a href="#2" id=o2>#10012</a></div><div role=gridcell>Bo Chen</div><div role=gridcell>Paid</div><div role=gridcell><button id=m2>−</button><span>1</span><button id=p2>+</button></div><div role=gridcell><button id=a2>Approve</button><button id=r2>Reject</button></div></div></div>
      <ul class=pagination><li><a href="#p1" id=pg1>1</a><li><a href="#p2" id=pg2>2</a><li><a href="#n" id=nx aria-label="Next page">›</a></ul>
      <div class=toast style="opacity:0">Order saved</div><div style="height:0;overflow:hidden"><p>Secret panel</p></div><div style="position:fixed;left:-500px;width:300px">Drawer open</div>
      <label for=due>Due date</label><input type=date id=due><button role=switch aria-checked=false id=dark onclick="this.ariaChecked=this.ariaChecked!='true'">Dark mode</button><label>Volume <input type=range id=vol></label><button id=fb type=button>Send feedback</button><p>Payment failed: the card was not charged. You have 0 unread messages.</p></main>`,
    steps: [
      ['approve order 1001', 'a1'],
      ["approve Bo Chen's order", 'a2'],
      ['open the first order', 'o1'],
      ['increase the quantity for Bo Chen', 'p2'],
      ['sort by price low to high', 'sort=Price: low to high'],
      ['go to page 2', 'pg2'],
      ['enable dark mode', 'dark'],
      ['cancel order 1001', /nothing on the page fits/],
      ['approve order 100', /nothing on the page fits/],
      ['approve all orders', /nothing on the page fits/],
      ['the cart has 2 items', false],
      ['open orders is 12', true],
      ['shipped is 12', false],
      ['order 1001 is paid', false],
      ['order 1001 is Unpaid', true],
      ['"Order saved" is shown', false],
      ['a toast appears', false],
      ['"Secret panel" is visible', false],
      ['"Drawer open" is visible', false],
      ['the Settings link is active', false],
      ['the dashboard is shown', false],
      ['there are no unpaid orders', false],
      ['verify Bo Chen is not Paid', false],
      ['there are no error messages', false],
    ],
  },
  {
    name: 'a booking that went wrong',
    html: `<header><a href="#alerts">Alerts <b>1,200</b></a> <a href="#inbox">Inbox <b>9+</b></a></header>
      <main><h1>Booking</h1><p role=status>Your changes could not be saved</p>
      <dl><dt>Fare</dt><dd>Non-refundable</dd><dt>Seat</dt><dd>No longer available</dd><dt>Payment</dt><dd>Hasn't been received</dd>
      <dt>Price</dt><dd><del>£50</del> £40</dd><dt>Budget</dt><dd>£5k</dd><dt>Ticket</dt><dd>Not yet issued</dd><dt>Extras</dt><dd>Wifi, Lounge</dd></dl>
      <p>Booking <span hidden>confirmed</span></p><p>Window<br>Sold out<br>today</p><p>Try<br>again</p>
      <input type=submit value="Pay now"><label>Name <input value="Ada" aria-describedby=why></label>
      <label><input type=checkbox id=mixed> Insurance</label><script>mixed.indeterminate = true</script>
      <p style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)">Upgrade granted</p>
      <div style="position:fixed;bottom:0;transform:translateY(110%)">Email sent</div>
      <div style="position:absolute;top:-200px">Voucher applied</div>
      <details><summary>More</summary>Meal included</details><p style="margin-top:2000px">Safe travels</p></main>`,
    steps: [
      ['I see "saved"', false],
      ['the message says saved', false],
      ['I see "could not be saved"', true],
      ['a success message is shown', false],
      ['no error is shown', false],
      ['the fare shows refundable', false],
      ['the fare shows non-refundable', true],
      ['the seat shows available', false],
      ['the payment shows received', false],
      ['the ticket shows issued', false],
      ['the budget shows £5', false],
      ['the price is £50', false],
      ['the price shows £40', true],
      ['the extras do not contain "wifi"', false],
      ['the extras do not contain "Meal"', true],
      ['I see "Booking confirmed"', false],
      ['Booking confirmed is shown', false],
      ['"Sold out" is not shown', false],
      ['"Try again" is not shown', false],
      ['"Sold" is not shown', false],
      ['"Vouch" is not shown', true],
      ['"Pay now" is not shown', false],
      ['I see "Email sent"', false],
      ['I see "Voucher applied"', false],
      ['I see "Upgrade granted"', false],
      ['I see "Meal included"', false],
      ['I see "Safe travels"', true],
      ['the alerts have at most 5 items', false],
      ['the alerts have at least 5 items', true],
      ['the inbox has at most 9 items', false],
      ['Insurance is checked', false],
      ['the name is not "ada "', true],
    ],
  },
  {
    name: 'a list among menus, a message and a toolbar',
    html: `<nav><input type=search aria-label="Filter menu"><table><tr><th scope=row><a href="#g">Groups</a><td><a href="#a" id=add-g>Add</a>
      <tr><th scope=row><a href="#p">Products</a><td><a href="#b" id=add-p>Add</a></table></nav>
      <main><ul class=messages><li class=success>The product “Rake” was deleted successfully.</ul><h1>Products</h1>
      <form role=search onsubmit="return false"><input name=q id=q aria-label=Search></form>
      <table><thead><tr><th><th>Name<th>Status<th><a href="#s" id=price onclick="this.id += '+'">Price</a></thead><tbody>
      <tr><td><input type=checkbox id=c1><th>Hammer<td>Open<td>12.50<tr><td><input type=checkbox id=c2><th>Image<td>Returned<td>30.00
      <tr><td><input type=checkbox id=c3><th>Salt and pepper<td>Closed<td>40.00</table><h2>Attachments (0)</h2>
      <table><tr><th>Owned by:<td>Ada<th>Priority:<td>high</table></main>
      <aside style="position:absolute;right:0;top:0"><button id=right>Help</button></aside><button id=left>Help</button>`,
    steps: [
      ['click Add next to Products', 'add-p'],
      ['search for nails', 'q=nails'],
      ['none of the checkboxes is ticked', true],
      ['tick the checkboxes for Hammer and Image', 'c1,c2'],
      ['all checkboxes are ticked', false],
      ['the checkboxes for Hammer and Image are ticked', true],
      ['click the Price column header twice to sort from high to low', 'price,price+'],
      ['click Help on the right', 'right'],
      ['confirm by clicking the left Help button', 'left'],
      ['leave all the fields empty', ''],
      ['Rake is gone from the list', true],
      ['Rake is listed', false],
      ['Groups is listed', false],
      ['Groups is gone from the list', false],
      ['the product table contains Groups', false],
      ['Image is not listed', false],
      ['Salt and pepper is listed', true],
      ['Hammer and Rake are not listed', false],
      ['Product Hammer is not listed', false],
      ['Hammer with price 12.50 is not listed', false],
      ['there is an attachment', false],
      ['Hammer is open', true],
      ['Image is open', false],
      ['Hammer is returned', false],
      ['Salt and pepper is closed', true],
      ['Hammer has the status Open and the price 12.50', true],
      ['Hammer has the status "12.50"', false],
      ['the priority is high', true],
      ['the priority is Ada', false],
      ['I see a message that the product was deleted', true],
      ['I see a message that the product was added', false],
      ['remember the price of Hammer', ''],
      ['the price of Image is more than the remembered price of Hammer', true],
      ['the price of Hammer has increased', /not so/],
      ['the price of Image has increased', /no earlier value/],
      ['type the remembered value into Search', 'q=12.50'],
      ['type the remembered total into Search', /no earlier step remembered that/],
    ],
  },
  {
    name: 'two lists, and lines of a form',
    html: `<h1>Order</h1><h2>Wanted</h2><ul><li>Tea<li>Jam</ul><h2>Bought</h2><ul><li>Tea<li>Oil<li>Rye</ul>
      <form onsubmit="return false"><h2>Order lines</h2><table><thead><tr><th>Product<th>Quantity</thead><tbody>
      <tr><td><select id=p1><option>Saw<option>Kettle</select><td><input id=q1><tr><td><select id=p2><option>Saw<option>Kettle</select><td><input id=q2>
      <tr><td colspan=2><a href="#more">Add a line</a></table><button id=save>Save</button></form>`,
    steps: [
      ['the list contains Jam', /fits 3 lists, and this is not true of each[^]*the list under "Bought" \(3 entries/],
      ['Jam is not in the list', false],
      ['the Wanted list contains Jam', true],
      ['the order lines contain Kettle', false],
      ['"Saw" is not shown', false],
      [
        'in the second order line, choose the product Kettle and enter quantity 3, and click Save',
        'p2=Kettle,q2=3,save',
      ],
      ['the first row contains Kettle', false],
      ['the second row contains Kettle', true],
      ['in the second row, the product is Kettle and the quantity is 3', true],
      ['in the first row, the product is Saw and the quantity is 3', false],
      ['there are 2 order lines', true],
    ],
  },
  {
    name: 'a record in a plain layout',
    html: `<div id=top><div class=nav><a href="#l">Login</a></div><div id=mainnav class=nav><a href="#w">WIKI</a><a href="#t">Tickets</a></div></div>
      <div id=rest><ul style="width:90px"><li><a href="#v" id=versions>Versions</a><li><a href="#c">Components</a></ul>
      <div id=ticket><h1>Broken link</h1><p>Closed</p><p>Seen twice</p></div>
      <div class=warning><b>Warning:</b> A ticket needs a <code>summary</code>.</div>
      <table><tr><th>Who pays?<th>To whom?<th>Amount<th><tr><td>Bob<td>Ada<td>15<td><input type=checkbox id=pick><input type=radio></table></div>`,
    steps: [
      ['the main menu has Wiki and Tickets', true],
      ['the main menu has Login', false],
      ['the main menu does not contain Wiki', false],
      ['tick the checkbox next to Bob', 'pick'],
      ['click Versions in the left menu', 'versions'],
      ['the ticket is not closed', false],
      ['a warning says "A ticket needs a summary"', true],
      ['Bob is listed under "Who pays?"', true],
      ['Ada is listed under "Who pays?"', false],
      ['Bob is not listed under "Who pays?"', false],
      ['the Amount column does not contain 15', false],
      ['Bob does not show 15 in the table', false],
      ['the "Who pays?" table has 1 row', true],
      ['the amount of Bob is not 15.00', false],
      ['the amount of Bob is not negative', /denying it would prove nothing/],
      ["Bob's payment is not listed", false],
      ['Bob is not listed first', false],
      ['the table does not contain duplicates', /prove nothing/],
      ['Negative amounts are not shown', /prove nothing/],
      ['Login and Wiki are disabled', false],
      ['Versions are shown', false],
      ['on the errors page, Bob is shown', /this is not the errors page/],
    ],
  },
  {
    name: 'a table with actions in front, and columns that say yes or no',
    html: `<style>.fa-user::before { content: '\\f007' }</style>
      <nav><ul><li><a href=#me><i class="fa fa-user"></i> My account</a></ul></nav>
      <div class=alert-danger><p>Not stored: Changed row is locked</p></div><p>Name is taken</p>
      <table><thead><tr><th><th>Name<th>City<th>Born<th>Owed<th>Active<th>Staff<th>Paid<th>Team</thead><tbody>
      <tr><td><div class=btn-group><a href=#1>Show</a> <a href=#1e>Edit</a></div><td>Ada<td>Oslo<td>1990-04-12<td>15.0<td>True<td><input type=checkbox checked><td>£3<td>Friends
      <tr><td><div class=btn-group><a href=#2>Show</a> <a href=#2e>Edit</a></div><td>Bob<td>Rome<td>1985-11-30<td>11<td>False<td><input type=checkbox><td>£0<td>Work</table>
      <label>Title <input value="Tea - hot..."></label>`,
    steps: [
      ['Ada is active', true],
      ['Ada is not active', false],
      ['Bob is active', false],
      ['Bob is not active', true],
      ['Ada is staff', true],
      ['Ada is not staff', false],
      ['Ada is not Paid', /is a column, and its cell has no text that says yes or no/],
      ['Ada is not in the Friends group', /what it lacks cannot be checked/],
      ['the first row is Ada', true],
      ['the first row is Show', false],
      ['click Edit', /link "Edit" in the row for "Ada"/],
      ['the city of Ada is not "oslo"', false],
      ['the city of Ada is not Oslo anymore', false],
      ['the city of Ada is not Oslo yet', /prove nothing/],
      ['the city of Ada is not New York', true],
      ['the born of Ada is not 12 April 1990', /prove nothing/],
      ['the owed of Ada is not "15"', false],
      ['the row for Ada shows 12', false],
      ['the row for Bob shows 11', true],
      ['the record count is not 5', /nothing on the page fits/],
      ['an error "Changed row" is shown', true],
      ['an error "Name is taken" is shown', true],
      ['a success message "Changed row" is shown', false],
      ['the success message says "Changed row"', false],
      ['an error message "Oslo" is shown', /which is no error message/],
      ['the "My account" link is visible', true],
      ['Ada is listed but Cy is not', true],
      ['Ada is listed but Bob is not', false],
      ['the Title field is pre-filled with "Tea - hot..."', true],
      ['the Title field is pre-filled with "Tea"', false],
      ['the Title field is not "Tea – hot…"', false],
    ],
  },
  {
    name: 'a form to sign in with',
    html: `<h1>Seed store</h1><form onsubmit="return false"><input type=password aria-label=Password><button id=in>Login</button></form>`,
    steps: [
      ['Given I am on the login page', ''],
      ['go to the sign in page', ''],
      ['log in', 'in'],
    ],
  },
  {
    name: 'an error page at the right address',
    html: `<main><h1>Page not found</h1></main><script>history.replaceState(null, '', '/orders')</script>`,
    steps: [
      ['I am on the orders page', false],
      ['the URL is /orders', true],
    ],
  },
];
