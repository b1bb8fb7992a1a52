"""Nepali as it is typed in chat. Too few spellings are attested to learn these rules from."""

from romanising.rules import Rules, Spellings, likeliest, mixture, translated

_SOUNDS = {
    "कखगघङचछजझञटठडढण": "k kh g gh ng ch chh j jh n t th d dh n",
    "तथदधनपफबभमयरलवशषसह": "t th d dh n p ph b bh m y r l w sh sh s h",
    "अआइईउऊऋएऐओऔ": "a a i i u u ri e ai o au",
    "ािीुूृेैोौं": "a i i u u ri e ai o au n",
}
_LETTERS = str.maketrans(
    {
        letter: sound
        for letters, sounds in _SOUNDS.items()
        for letter, sound in zip(letters, sounds.split(), strict=True)
    }
    | dict.fromkeys("़्ः", "")
)
# Where the vowel that every bare consonant carries is typed.
_VOWELS = Rules(r"""
    (?<=..)(हरू|हरु|लाई|सँग|बाट)$  =:60 \t\1:40
    (?<=.[क-ह])(?<!्.)(?=(?:को|का|की|मा|ले|लाई|हर[ुू].*|बाट|सँग)$)  ्:85 _:15
    ([क-ह])(?=[क-हअ-औँं])  \1a
    (^.|्.|[छय]|ेर|[एदइैि]न|ँग|बाट|^तर|^अब|^आज)(?<=[क-ह])$  \1a:96 =:4
    (?<=[क-ह])$  _:75 a:25
    ज्ञ  gy
    ँ(?=ग)  n
    (?<=ई)ं|ँ  _:70 n:30
    (?<!्)व  =:45 b:45 v:10
    [ाआ]  =:88 aa:12
""")
_HABITS = Rules(r"""
    (?:ch)?chh  ch:42 chh:28 x:30
    bh  =:62 v:38
    ph  =:55 f:45
    sh  =:55 s:45
    ^ke$  =:45 k:55
    ^pani$  =:85 ni:10 pni:5
    ^(m|r|t|n|l)a$  =:85 \1:15
""")

# The Nepali sources are news and software, which lack the words of conversation. Commonest first.
_EVERYDAY_WORDS = """
    छ हो म के मा को पनि त छैन मलाई तिमी मेरो यो नि तपाई होला भयो छु अनि न र लाई हुन्छ कस्तो
    राम्रो है तिम्रो धेरै त्यो अब आज किन कहाँ थियो गर्नु कति छौ हजुर ल तिमीलाई भने अहिले मन माया
    कुरा घर खाना थाहा भोलि हामी सबै साथी दाइ दिदी भाइ बहिनी होइन हैन ठिक गर्न गर्ने भनेर तर एकदम
    कसरी केही रहेछ लाग्यो लाग्छ पर्छ मैले तपाईलाई तपाईको हाम्रो गर्दै हुनुहुन्छ छन् छस् सँग बाट
    भन्ने जस्तो यस्तो त्यस्तो धन्यवाद नमस्ते सन्चै खबर कहिले यहाँ त्यहाँ यता उता हिजो बेलुका
    बिहान राति भरे पछि अलि अझै फेरि मात्र चाहिँ होस् गर गरे गरेको गर्छु गर्छ गर्छौ गर्नुहोस्
    गर्नुस् गरेर गर्यो भन भन्नु भनेको भन्छ भन्छु जाने जान्छु जान्छ जाऊ जानु गएको गयो आउने आउँछु
    आउँछ आऊ आयो आएको खायौ खाने खान्छु खाएको खानुभयो बस्ने बस्छु बस हेर हेर्नु हेरेको दिनु देऊ
    दिन्छु सक्छ सक्छु सक्दिन मिल्छ मिल्दैन हुँदैन पर्दैन आउँदैन लाग्दैन भएन भएको भए हुने थिएँ
    थिएन चाहियो पर्यो पुग्यो बुझ्नु बुझिन सुत्ने काम पैसा मान्छे केटा केटी आमा बुबा बाबु नानी
    नाम ठाउँ पानी चिया भात गीत रमाइलो खुसी दुःख मिठो राम्री नराम्रो सानो ठूलो छिटो ढिलो गाह्रो
    सजिलो साह्रै कत्ति कुन कसको कसलाई कता उसको उसलाई उनी ऊ तँ तेरो तिमीले आफ्नो हामीलाई अरु एउटा
    सधैं जिन्दगी कृपया माफ भेटौंला हुन्न खै रे पो कि अँ हस् बरु किनभने त्यसैले त्यही यही
"""
_EVERYDAY_SHARE = 0.35
# Zipf's law from rank 1 would overrate the first few words of so short a list.
_FIRST_RANK = 8


def with_everyday_words(words: Spellings) -> Spellings:
    ranked = {word: 1 / rank for rank, word in enumerate(_EVERYDAY_WORDS.split(), _FIRST_RANK)}
    everyday = likeliest(ranked, len(ranked))
    return mixture([(everyday, _EVERYDAY_SHARE), (words, 1 - _EVERYDAY_SHARE)])


def _spell_carefully(word: str, most: int) -> Spellings:
    return translated(_VOWELS.spell(word, most), _LETTERS)


spell_nepali = _HABITS.after(_spell_carefully)
