# What the web app and the batch report say. {} stands for a figure or a name.
chat: Chat
batch: Batch
tagline: Ask about a picture, a PDF, a video or many files. Every answer comes with its evidence.
try_one: Click a sample, or attach your own files below.
ask: Ask a question, and attach or paste files
attach: Attach files
send: Send
panel: Show or hide the side panel
webcam: Webcam
new: New conversation
delete: Delete
confirm_delete: Delete “{}” with its pictures? This cannot be undone.
past: Conversations
settings: Settings
tools: Tools
max_turn: Most turns for an LLM
planner: Planner
device: Device
profile: Profile
recipes: built in (no LLM)
kept_conversations: Conversations are kept until you delete them.
kept_batch: Files and results are deleted {} hours after your last visit. Download what you need; after that, add the files again.
expired_upload: A file that you attached is no longer on the server. Unsent files are kept for an hour, and not over a restart. Attach it again.
gone: This is no longer on the server. It was deleted or has expired. Add the files and ask again.
removed_files: These files were taken off. Send again to ask about the others, or attach new ones.
busy: The last question is still being answered. Wait for it, or stop it.
crowded: The server is answering many questions. Send yours again in a moment.
offline: The server cannot be reached. Trying again…
lost_turn: The server restarted before this was answered. Ask it again.
working: Working
loading: Loading
steps: Steps
thought: Thought
action: Action
observation: Observation
failure: Error
states:
  measured: Measured
  estimated: Estimated
  model: A model's word
  unsure: Unsure
  loop: 'Stopped: going in circles'
  max_turn: 'Stopped: out of turns'
  error: Failed
  cancelled: Stopped
  corrected: Corrected
advice:
  estimated: The evidence is mixed, so check it.
  model: Nothing measured this.
  unsure: Do not rely on this.
approve: Run it
deny: Do not run it
needs_approval: This step has side effects, and waits for you
download: Download
trace: Download trace
download_all: Download all as a zip
page: page {}
part: '{} ({} of {})'
seconds: '{} s'
more: and {} more
group: Group {}
upload_folder: '{} files'
describe: Describe this picture.
drop: Drop pictures, PDFs, videos or a folder here
pick_files: Choose files
pick_folder: Choose a folder
clear: Delete files and results
confirm_clear: Delete these files and all their results? This cannot be undone.
file_count: 'Files: {}'
uploading: Uploading {} of {}. Keep this page open.
not_uploaded: '{} was not added: {}'
too_much: a batch takes at most {} files and {} GiB
too_large: it is larger than 1 GiB
bad_name: its name cannot be used
question: Question
batch_hint: 'Such as: merchant, date and total'
start: 'Start: a row for each file'
ask_all: Ask once about all files
stop: Stop
needs_files: Add some files first.
is_running: This batch is still running. Stop it first.
batch_states:
  running: Running. You can close this page and come back.
  done: Finished.
  stopped: Stopped. Start goes on from here.
  unfinished: Some files have no row yet. Start goes on from here.
  failed: Stopped, because it kept failing. Finished rows are kept, and Start tries again.
other_settings: '{} (tools: {}, turns: {})'
earlier: 'Other questions about these files:'
exports:
  pictures.zip: Pictures (zip)
  answers.xlsx: Excel
  answers.csv: CSV
  answers.jsonl: JSON Lines
  answers.parquet: Parquet
  report.html: Report
  captions.zip: Captions (zip)
  coco.json: COCO
  yolo.zip: YOLO (zip)
heads:
  file: File
  value: Value
  answer: Answer
  state: Status
  picture: Picture
  name: Item
  amount: Amount
  quantity: Quantity
  price: Price
  merchant: Merchant
  date: Date
  due_date: Due date
  subtotal: Subtotal
  tax: Tax
  tip: Tip
  total: Total
  discount: Discount
  paid: Paid
  amount_due: Amount due
  change: Change
  currency: Currency
  invoice_number: Invoice number
'true': 'yes'
'false': 'no'
all: All
search: Search files and answers
previous: Previous
next: Next
place: '{}–{} of {}'
as_gallery: Gallery
sum: Sum
in_doubt: '{} in doubt'
no_value: '{} without a value'
repeated: '{} repeated, counted once'
correct: Correct this value
by_value: Files by {}
enlarge: Open {}
zoom_in: Zoom in
zoom_out: Zoom out
close: Close
report: agent-app report
sign_in: Sign in
sign_out: Sign out
password: Password
wrong_password: That is not the password.
samples:
  - {job: Count things, question: 'How many cups are there?', files: [coffee.jpg]}
  - {job: Do the books, question: 'merchant, date, tax and total', files: [receipt.png]}
  - {job: List a bill's items, question: List the line items, files: [receipt.png]}
  - {job: Hide faces, question: Blur the faces, files: [astronaut.jpg]}
  - {job: Search photos, question: 'Which photos have a cat?', files: [cat.jpg, coffee.jpg, astronaut.jpg, coins.jpg]}
  - {job: Sort photos, question: 'Sort these into animals, drinks and people', files: [astronaut.jpg, cat.jpg, coffee.jpg]}
  - {job: Mark things, question: Draw a box around the cat, files: [cat.jpg]}
  - {job: Read text, question: Read the text, files: [receipt.png]}
