"""Themes come from what the writer wrote."""

import pytest

from conceptree.text.own_words import own_words

OWN, OLD = "My parcel is late.", "The card was refused."
STAMP = "On Tue, Jan 9, 2024 at 3:15 PM Help Desk <desk@example.com> wrote:"
MESSAGES = {
    "gmail": f"{OWN}\n\n{STAMP}\n> {OLD}",
    "wrapped": f"{OWN}\n\n{STAMP.replace('<', '<' + chr(10))}\n\n> {OLD}\n>> {OLD}",
    "unmarked": f"{OWN}\n\n{STAMP}\n{OLD}",
    "answer below": f"{STAMP}\n> {OLD}\n\n{OWN}",
    "answer between": f"> {OLD}\nMy parcel\n> {OLD}\nis late.",
    "one line": f"{OWN} {STAMP} > {OLD}",
    "escaped": f"{OWN}\n&gt; {OLD}",
    "outlook": f"{OWN}\n\nFrom: Desk\nSent: 9 January 2024 15:15\nTo: Me\nSubject: Card\n\n{OLD}",
    "original": f"{OWN}\r\n-----Original Message-----\r\n{OLD}",
    "german": f"{OWN}\n\nAm 09.01.2024 um 15:15 schrieb Desk:\n{OLD}",
    "polish": f"{OWN}\n\nW dniu 9.01.2024 o 15:15, Desk pisze:\n> {OLD}",
    "html": f"<div>{OWN}</div><div>{STAMP}<br></div><blockquote type=cite>{OLD}</blockquote>",
    "dashes": f"{OWN}\n\n-- \nA. Sender\nSales Director | Firm Ltd\nMobile: 555 0100",
    "regards": f"{OWN}\n\nKind regards,\nA. Sender\nSales Director",
    "phone": f"{OWN}\n\nSent from my iPhone\n\n{STAMP}\n> {OLD}",
    "jira": "h2. My parcel {noformat}is{noformat} [~jdoe] late. !shot 1.png|width=200!",
    "signed below the quotation": f"{OWN}\n{STAMP}\n> {OLD}\n--\nSales Director",
}


@pytest.mark.parametrize("style", MESSAGES)
def test_quotations_and_signatures_are_left_out(style):
    assert own_words(MESSAGES[style]).split() == OWN.split()


def test_a_postscript_below_the_signature_stays():
    text = f"{OWN}\nThanks,\nA. Sender\nSales Director\n\nP.S. {OLD}"
    assert " ".join(own_words(text).split()) == f"{OWN} P.S. {OLD}"


def test_a_message_that_is_all_quotation_keeps_it():
    assert OLD in own_words(f"{STAMP}\n> {OLD}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"We \emph{sort} in $\mathcal{O}(n \log n)$ time", "We sort in time"),
        (r"For $n$ points \(x \in R\) and $$\frac{a}{b}$$ lines", "For points and lines"),
        (
            r"{\bf Fast} \texttt{parsers}~\citep[p. 3]{knuth} win 50\% more",
            "Fast parsers win 50% more",
        ),
        (r"Schr\"odinger and \v{C}ech", "Schrödinger and Čech"),
        (
            r"See \href{http://a.b}{this} \begin{equation}a = b\end{equation} proof",
            "See this proof",
        ),
    ],
)
def test_no_latex_command_is_a_word(text, words):
    assert " ".join(own_words(text).split()) == words


@pytest.mark.parametrize(
    "text",
    [
        "I paid $5 and then $10, or 20$ and 30$ in all",
        r"It crashes in C:\Users\me\new folder",
        "My trip\nFrom: London\nTo: Paris\nThe train was cold",
        "My trip\nFrom: London\nTo: Paris\nDate: 3 May 2024\nThe train was cold",
        "Hi,\nThanks,\nthat worked\nBut my card was charged twice",
        "You reset it.\nThanks,\nthat worked.\nBut my card was charged twice",
        "Pros\n--\nfast\nCons\n--\nthe fees",
        "It broke.\nOn the form he wrote:\nno refund",
        "Adds two.\n>>> add(1, 1)\n2",
        "Waiting times\n>5 hours is too long",
        "Good -- but slow\nThanks\nThe parcel never came",
    ],
)
def test_the_writers_words_stay(text):
    assert own_words(text).split() == text.split()
