"""What needs evidence and what does not. Model-labelled."""

import pytest

from groundcritic import check

NO_CLAIM = """
Hey there, welcome back!
Good morning! How's your day going?
Oh no, that's not what we want to hear.
I can definitely help with that.
Let me pull up your account.
One sec while I check.
I appreciate you bringing this to our attention.
That does sound frustrating.
Please accept my apologies for the inconvenience.
Your feedback means a lot to us.
Glad I could help!
Don't worry, we'll figure this out together.
Just to make sure I have this right, is it the blue one?
If there's anything else, I'm just a message away.
I'm the virtual assistant.
Thanks so much for being a loyal customer.
Bye for now!
It was a pleasure helping you today.
To get started, I'll need your order number.
Would you mind sharing a screenshot? That would help me see what's going on.
Totally fair.
Okay, that makes sense.
Hmm, that's odd.
Interesting!
Now let me look at the test file.
Now to run the tests.
Running the tests now.
Time to fix the import.
Let me know how it goes.
Here's what I found:
A few things to note:
I'm not 100% sure about that.
I don't have access to your billing history.
That's outside what I can help with.
There's nothing about that in the documentation.
Sorry, I wasn't able to find a match.
I'm sorry, but I can't share that.
The search didn't turn up anything useful.
I don't have enough information to answer that question.
The provided context doesn't cover this topic.
No relevant information was found.
That information isn't available to me.
I'd recommend contacting the store directly.
Please contact support for further help.
For more details, please consult your doctor.
Ugh, sorry about that!
We value your business.
I'm here to help.
Either works for me.
Your call!
Sounds good.
Will do!
You got it.
Not a problem at all.
No worries at all!
Thanks for confirming.
Perfect, that's all I need.
Great choice!
I see what you mean.
That's a tricky one.
Here you go:
Hope you feel better soon.
Stay safe!
Many thanks for waiting, I know it's been a while.
I haven't made any changes yet.
I'll keep you posted.
Happy holidays!
Best regards,
Rest assured, I'm on it.
I want to make sure we get this right.
What a lovely idea!
Shall we?
Oops, my mistake.
As an AI, I can't give medical advice.
The information provided does not specify the price.
I am unable to determine this from the given passages.
"""
CLAIM = """
I checked you in for the flight.
I looked and the room is free.
I can confirm the room has a balcony.
I hope you enjoy the free champagne.
Sorry, we don't ship to Peru.
I'm sorry to say the offer has ended.
I can tell you it is gluten free.
Here is the catch: it needs batteries.
Please note the lift is broken.
I'll add that the lift is broken.
I know that it is waterproof.
The server failed at noon yesterday and data was lost.
I recommend the Orca, which has a sunroof.
Happy to report the leak is fixed.
Glad to say your visa was approved.
You can ask for a free upgrade at the desk.
It is free.
I added the index.
I started the server.
Gladstone is a port.
All good, it is paid.
We can't ship to Peru.
Thanks to the new pump, output doubled.
Here's your code: SAVE99.
I should mention the fee is waived.
I can see it was delivered.
I believe it is refundable.
There is no information desk at the station.
Enjoy free parking all weekend!
Checking accounts are free.
I need to tell you that the policy lapsed.
"""


@pytest.mark.parametrize("draft", NO_CLAIM.strip().splitlines())
def test_conversation_needs_no_evidence(draft):
    assert check(draft, [], checklist={"allow_chat": True}).ok


@pytest.mark.parametrize("draft", CLAIM.strip().splitlines())
def test_a_courtesy_does_not_carry_a_claim_past_the_gate(draft):
    report = check(draft, [], checklist={"allow_chat": True})
    assert "no-evidence" in [finding.rule for finding in report.findings]


@pytest.mark.parametrize("draft", ["Yes.", "No, it is not."])
def test_a_bare_answer_is_unchecked(draft):
    assert check(draft, ["The trial lasts 14 days."], question="Is the trial 30 days?").verdict == "unchecked"
