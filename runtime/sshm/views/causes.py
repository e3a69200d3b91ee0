"""In Chinese, the causes of failure that a page can show. Each is found by its English wording."""

import re

_CAUSES = {
    # A row, a record or a file
    "bytes that are not text": "无法识别文字编码。请用 --encoding 指定，或另存为 UTF-8。",
    r"the row has fewer.*: (\d+) of (\d+)": r"此行只有 \1 列，应为 \2 列。含换行的格须加引号。",
    "the row has more cells.*?, from (.*) on;": r"此行从 \1 起多出了列。含分隔符的单元格须加引号。",
    "a cell starts with a quotation mark": "单元格的引号没有闭合。单元格内的引号须写两次。",
    "the cell has a formula": "单元格有公式，但没有保存计算结果。请用表格软件打开并重新保存。",
    "the cell holds the error (.*)": r"单元格的值是错误 \1。",
    "it has over (.*) characters": r"内容超过 \1 个字符，请改用文本文件。",
    "line has over (.*) characters": r"有一行超过 \1 个字符。",
    "this is an RTF": "这是 RTF 文档，请另存为纯文本。",
    "this is an archive": "这是压缩包、工作簿或文档，请解压，或另存为文本或 CSV。",
    "the gzip data": "gzip 文件已损坏或不完整。",
    "not valid JSON: (.*)": r"不是有效的 JSON（\1）。",
    "a record is a JSON object, not (.*)": r"每条记录须是 JSON 对象，而不是 \1。",
    "a record needs exactly one.*has (.*)": r"记录须有且只有 text、sentence 或 tokens，现有 \1。",
    r'("\w+") must be a string, not (.*)': r"\1 须是字符串，而不是 \2。",
    r'("\w+") must be .*?, not (.*)': r"\1 的值有误：\2。",
    r"the sentence has (\d+) words.*? is (\d+)": r"句子有 \1 个词，上限（max_words）为 \2。",
    "cannot segment the text: (.*)": r"无法分词（\1）。",
    "the model failed on (.*)": r"模型出错，并非输入有误（\1）。",
    # The server
    "the body is larger than (.*) bytes": r"文本超过 \1 字节。请分段分析，或调大 --max-bytes。",
    "the body took over": "上传超时，请重试。",
    "too many requests": "服务器正忙，请稍后再试。",
    "the server failed": "服务器出错，原因见其日志。",
    # Corrections
    "put the cursor inside a word": "请把光标放在词的中间",
    "select some text first": "请先选择文字",
    "choose a predicate first": "请先选择谓词",
    "a phrase cannot hold its own predicate": "短语不能包含它自己的谓词",
    "a predicate is one word": "谓词须是一个词，不能含空格",
    "a type of name is one word": "名称类型须是一个词，例如“药品”",
    "(.*) is not an edit that this model": r"此模型无法学习这类修改（\1）",
    "(.*) is not among the model's labels": r"模型没有 \1 这个标签",
    # The system, with or without a file's name
    "(.*)No space left on device": r"\1磁盘已满。",
    "(.*)(Permission denied|Read-only file system)": r"\1没有权限。",
}


def in_chinese(cause: str) -> str:
    """One that only a programmer meets, such as a tree with a cycle, stays as it is."""
    for english, chinese in _CAUSES.items():
        if match := re.match(english, cause):
            return match.expand(chinese)
    return cause
